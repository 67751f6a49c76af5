reprise_tests(prompts USES app)

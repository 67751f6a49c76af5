"""usage: header.py HEADER

Prints a public header as Doxygen should read it, so that the headers themselves need no Doxygen commands. Each line
keeps its number.

- What a header declares joins the topic that is named after its folder.
- A `//` comment in a class is the heading of the members after it. Those under "Internal state" are hidden.
- A `//` comment outside a class describes the declarations right after it, or else the file.
- An overload with no comment shares that of the one before it.
- Macros that only guide the compiler, and helpers from `detail` in signatures, are left out.
"""

import re
import sys
from pathlib import Path

INDENT = " " * 4
# A member function on one line that takes or returns a type from `detail`, with its comment.
INTERNAL_MEMBER = r"(?m)^(    ///.*\n)*(    template .*\n)?    \w[^{=\n]*detail::[^{\n]*\)( const)?( \{.*\}|;)$"


def is_plain_comment(line, indent):
    return re.match(indent + r"//(?!/| clang-format| NOLINT)", line)


def plain_comments(lines, start, stop, indent):
    """Yields the range of lines of each `//` comment at that indentation."""
    while start < stop:
        end = start
        while end < stop and is_plain_comment(lines[end], indent):
            end += 1
        if end > start:
            yield start, end
        start = end + 1


def text_of(lines):
    return " ".join(line.strip().lstrip("/-").strip(" -") for line in lines)


def find(lines, start, pattern):
    return next((i for i in range(start, len(lines)) if re.match(pattern, lines[i])), len(lines))


def end_of_namespace(lines, start):
    # The brace of a namespace that holds one line has no comment.
    return start + 2 if lines[start + 2] == "}" else find(lines, start, r"\} // " + lines[start][:-2] + "$")


def blank_out_detail(lines):
    for start, line in enumerate(lines):
        if re.match(r"namespace (reprise::)?detail[\w:]* \{$", line):
            end = end_of_namespace(lines, start) + 1
            lines[start:end] = [""] * (end - start)


def share_with_overloads(lines):
    comment, name, has_own, first_line = [], None, False, None
    for i, line in enumerate(lines):
        if re.match(r"(    )?///", line):
            comment = (comment if has_own else []) + [line]
            has_own = True
        elif re.match(r"(    )?template <[^(]*$", line):
            first_line = i
        elif declared := re.match(r"(?:    )?(?![ /}]).*?(\w+)\(", line):
            if has_own:
                name = declared[1]
            elif declared[1] == name and "///" not in line:
                at = i if first_line is None else first_line
                lines[at] = f"/** \\brief {text_of(comment)} */ {lines[at]}"
            has_own, first_line = False, None
        elif re.match(r"(    )?(class|struct|enum) |private:|\};", line):
            name, has_own, first_line = None, False, None
        elif line.endswith(";"):  # a field or an alias, which has used the comment
            has_own = False


def make_headings(lines, start, stop):
    """Turns the `//` comments of one class into groups of members."""
    for first, end in reversed(list(plain_comments(lines, start, stop, INDENT))):
        text = text_of(lines[first:end])
        # With a blank line after it, the comment heads a whole section; else, only the lines up to the next blank one.
        close = min(stop, find(lines, end, r"private:" + ("|$" if lines[end] else "")))
        title, _, rest = text.partition(". ")
        description = rf"\newline {rest}" if rest else ""
        if text.startswith("Internal state"):
            opener, closer = r"/** \cond */", r"/** \endcond */"
        else:
            opener, closer = rf"/** \name {title.rstrip('.')} {description} */ /** \{{ */", r"/** \} */"
        lines[first:end] = [opener] + [""] * (end - first - 1)
        lines[close] = f"{closer} {lines[close]}"
        stop = first


def describe_neighbours(lines):
    """Turns the `//` comments outside classes into documentation."""
    for first, end in list(plain_comments(lines, 0, len(lines), "")):
        if end == len(lines) or not lines[end] or lines[end].startswith(("#", "namespace")):
            lines[first:end] = ["/" + line for line in lines[first:end]]
            lines[first - 1] = r"/// \file"
            continue
        text = text_of(lines[first:end])
        for i in range(end, find(lines, end, r"$|///|template|(class|struct|enum) .*\{")):
            if re.match(r"\w.*;$", lines[i]) and not re.match(r"(class|struct) \w+;", lines[i]):
                lines[i] = f"/** \\brief {text} */ {lines[i]}"


def join_topic(lines, topic):
    for start, line in enumerate(lines):
        if re.match(r"namespace reprise[\w:]* \{$", line):
            end = end_of_namespace(lines, start)
            lines[start] += rf" /** \addtogroup topic-{topic} */ /** \{{ */"
            lines[end] = r"/** \} */ " + lines[end]


def convert(path):
    text = path.read_text()
    text = re.sub(r"\bREPRISE_[A-Z_]+ (?=[\w\[])", "", text)
    text = re.sub(r"REPRISE_CALLER_(FILE|LINE)\(\)", r"__\1__", text)
    text = re.sub(r"typename detail::ComponentsOf<(\w+)>::First", r"\1", text)
    text = re.sub(r"public detail::ChainedRules<\w+, (\w+)>", r"public \1", text)
    text = re.sub(r"public detail::Chained(\w+)<\w+>", r"public \1", text)
    text = re.sub(r"(?m)^protected:", "private:", text)
    text = re.sub(INTERNAL_MEMBER, lambda member: "\n" * member[0].count("\n"), text)
    # A character such as '\b' in a comment is no command.
    text = re.sub(r"//.*", lambda comment: re.sub(r"`?'\\(\w)'`?", r"<code>'\\\\\1'</code>", comment[0]), text)
    lines = text.splitlines()

    topic = path.parent.name if path.parent.name != "reprise" else None
    blank_out_detail(lines)
    share_with_overloads(lines)
    for start, line in enumerate(lines):
        if re.match(r"(class|struct) .*\{$", line):
            make_headings(lines, start, find(lines, start, r"\};"))
    describe_neighbours(lines)
    if topic:
        join_topic(lines, topic)
    lines[0] = r"/** \file */"
    return "\n".join(lines)


if __name__ == "__main__":
    print(convert(Path(sys.argv[1])))

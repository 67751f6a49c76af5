# Checks that a type's name has one meaning in the engine, and that a class's functions are defined in its own module.

BEGIN {
    # Each of these once stood for something that has a plain name.
    metaphors = "^[A-Za-z]*(Clerk|Desk|Vault|Referee|Ledger|Roster|Workings|Sighting|Jukebox|Manager)[A-Za-z]*$"
}

function report(place, text) {
    print place ": " text
    status = 1
}

FNR == 1 {
    module = FILENAME
    sub(/^(src|include\/reprise)\//, "", module)
    sub(/[\/.].*/, "", module)
}

/^(class|struct|enum class) [A-Z][A-Za-z0-9]*( final)? (\{|: )/ {
    name = $1 == "enum" ? $3 : $2
    if (name ~ metaphors) report(FILENAME ":" FNR, name " is a metaphor; name it for what it is")
    # No program has both a module's desktop/ and its web/.
    counterpart = FILENAME
    sub(/\/web\//, "/desktop/", counterpart)
    if (name in file_of && file_of[name] != FILENAME && file_of[name] != counterpart) report(FILENAME ":" FNR, name " is also a type in " file_of[name])
    file_of[name] = FILENAME
    module_of[name] = module
}

/^[A-Za-z]/ && !/^(using|template|static_assert)/ && match($0, /[A-Z][A-Za-z0-9]*::[a-z_0-9]+\(/) {
    name = substr($0, RSTART, RLENGTH)
    if (!index(substr($0, 1, RSTART), "=") && !index(substr($0, 1, RSTART), "(")) {
        sub(/::.*/, "", name)
        class_of[++definitions] = name
        place_of[definitions] = FILENAME ":" FNR
        defined_in[definitions] = module
    }
}

END {
    for (i = 1; i <= definitions; ++i) {
        name = class_of[i]
        if (name in module_of && module_of[name] != defined_in[i])
            report(place_of[i], "this function of " name " belongs in " module_of[name])
    }
    exit status
}

"""Reads the public API from Doxygen's XML."""

import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass


@dataclass
class Symbol:
    name: str  # without `reprise::`
    kind: str
    url: str
    comment: str
    place: str  # file:line
    needs_comment: bool


def comment_of(element):
    parts = (element.find(tag) for tag in ("briefdescription", "detaileddescription"))
    for space in element.iter("sp"):
        space.text = " "
    return " ".join(" ".join("".join(part.itertext()) for part in parts).split())


def place_of(element):
    location = element.find("location")
    return f"include/{location.get('file')}:{location.get('line')}"


def url_of(member):
    page, _, anchor = member.get("id").rpartition("_1")
    return f"{page}.html#{anchor}"


def explains_itself(member, scope):
    """Operators, special member functions and deleted functions are neither checked nor searched."""
    name, arguments = member.findtext("name"), member.findtext("argsstring") or ""
    is_constructor = name == scope.findtext("compoundname").rpartition("::")[2]
    return (
        name.startswith(("operator", "~"))
        or arguments.endswith(("=default", "=delete"))
        or (is_constructor and arguments.startswith(("()", f"({name} &&", f"(const {name} &")))
    )


def member_needs_comment(member, scope):
    """Fields and constants need none."""
    if scope.get("kind") in ("class", "struct"):
        is_specialization = "<" in scope.findtext("compoundname")
        return member.get("kind") in ("function", "enum") and not is_specialization
    return member.get("kind") != "variable"


def members_of(scope):
    for member in scope.iterfind("sectiondef/memberdef[@prot='public']"):
        kind = member.get("kind")
        if kind == "friend" or explains_itself(member, scope):
            continue
        name = f"{scope.findtext('compoundname')}::{member.findtext('name')}".removeprefix("reprise::")
        url, place = url_of(member), place_of(member)
        yield Symbol(name, kind, url, comment_of(member), place, member_needs_comment(member, scope))
        for value in member.iterfind("enumvalue"):
            yield Symbol(f"{name}::{value.findtext('name')}", "enumerator", url, comment_of(value), place, False)


def read_symbols(folder):
    symbols = []
    for compound in ElementTree.parse(folder / "index.xml").iterfind("compound"):
        kind, name, id = compound.get("kind"), compound.findtext("name"), compound.get("refid")
        if kind not in ("class", "struct", "concept", "namespace") or not name.startswith("reprise"):
            continue
        scope = ElementTree.parse(folder / f"{id}.xml").find("compounddef")
        if scope.get("prot", "public") != "public":
            continue
        if kind != "namespace":
            name = name.removeprefix("reprise::")
            symbols.append(Symbol(name, kind, f"{id}.html", comment_of(scope), place_of(scope), "<" not in name))
        symbols += members_of(scope)
    return symbols

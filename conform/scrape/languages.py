"""The names that code blocks and tabs give their languages."""

_ALIASES = {
    "js": "javascript jsx mjs cjs node nodejs node.js esm commonjs",
    "ts": "typescript tsx mts cts",
    "py": "python python3 py3 pycon ipython",
    "yaml": "yml",
    "json": "jsonc json5",
    "sh": "bash shell shellscript zsh console shell-session",
    "go": "golang",
    "rust": "rs",
    "ruby": "rb",
    "csharp": "c# cs .net",
    "cpp": "c++",
    **dict.fromkeys(["java", "kotlin", "php", "swift", "dart", "toml", "ini"], ""),
}
KNOWN = {alias: name for name, aliases in _ALIASES.items() for alias in [name, *aliases.split()]}
_SHARED = {"yaml", "json", "toml", "ini", "sh"}  # these serve readers of every language


def canonical(name: str) -> str | None:
    name = name.lower()
    # Builders have their own words for a block that names no language.
    return "text" if name in ("plaintext", "plain", "txt") else KNOWN.get(name, name) or None


def rivals(wanted: str, present: set[str]) -> set[str]:
    """The languages to leave out for a reader of `wanted`."""
    others = set(_ALIASES) - {wanted} - (set() if wanted in _SHARED else _SHARED)
    # JavaScript and TypeScript stand in for each other, unless the docs have a tab for each.
    return others - {"js", "ts"} if wanted in ("js", "ts") and wanted not in present else others

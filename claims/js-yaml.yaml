# The smallest kind of suite: a plain call, so there is no probe file, and docs that ship in the
# package, so a registry is all that it needs. Try:
#
#   conform run claims/js-yaml.yaml
#   conform bisect claims/js-yaml.yaml --claim noArrayIndent
format: 1
title: js-yaml safeDump
docs:
  source: package:README.md       # each target is judged by the README that it ships
  section: safeDump
targets: [npm:js-yaml@3.12.1, npm:js-yaml@3.12.2]
probe: {module: js-yaml, export: safeDump}   # calls safeDump(input, options)
claims:
  - id: indent
    option: indent
    says: indentation width to use (in spaces).   # verbatim from the docs
    default: 2                    # also checks that leaving the option out equals passing 2
    arms:
      # The control is the same call without `indent`. It must give something else, or the arm
      # could not have failed.
      - name: a nested mapping
        options: {indent: 4}
        input: {owner: {name: x}}
        expect:                   # what the docs promise, never what the package happens to do
          value: "owner:\n    name: x\n"

  - id: noArrayIndent
    option: noArrayIndent
    says: when true, will not add an indentation level to array elements
    known:                        # a failure that is accepted, on these targets only
      why: with a list at the root, the keys of its items are outdented too; mended in 3.12.2
      targets: [npm:js-yaml@3.12.1]
    arms:
      - name: a list under a key
        options: {noArrayIndent: true}
        input: {tags: [a]}
        expect:
          value: "tags:\n- a\n"
      # `unchanged` says what the option must leave as it is in the control. An option that
      # reaches further than its sentence fails with the kind `scope`.
      - name: a list at the root, which has no level to lose
        options: {noArrayIndent: true}
        input: [{id: 1, name: x}]
        unchanged: [value]

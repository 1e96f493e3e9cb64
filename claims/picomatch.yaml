# Documented defaults need no expectation. With `default`, leaving the option out must equal
# passing it, on an input for which another value makes a difference.
format: 1
title: picomatch isMatch
docs:
  source: package:README.md
targets: [npm:picomatch@4.0.7]
probe:
  module: picomatch
  export: isMatch
  args: [$inputs, $options]       # $inputs spreads a list: isMatch(path, glob, options)
claims:
  - id: dot
    option: dot
    says: Enable dotfile matching.
    default: false
    arms:
      - {name: a dotfile, input: [.env, "*"]}

  - id: nocase
    option: nocase
    says: Make matching case-insensitive.
    default: false
    arms:
      - {name: a name in capitals, input: [A.TXT, "*.txt"]}

  # A sentence of running text can be claimed as well as a row of the table.
  - id: posix
    option: posix
    says: POSIX classes are disabled by default.
    default: false
    known: the classes match unless `posix` is false
    arms:
      - {name: a digit, input: ["7", "[[:digit:]]"]}

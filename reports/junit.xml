<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="conform" tests="47" failures="0" errors="0" skipped="18">
  <testsuite name="beeai-py on pypi:beeai-framework==0.1.85" tests="20" failures="0" errors="0" skipped="7">
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="targetTool" file="claims/beeai-py.yaml" line="19" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="name" file="claims/beeai-py.yaml" line="26" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="onlyBefore" file="claims/beeai-py.yaml" line="33">
      <skipped message="fail (contradicted, known): Disable target_tool after any of these tools are called" type="contradicted">“Disable target_tool after any of these tools are called”
docs         requirement-agent.mdx:184
kind         The package does something other than the sentence says.
known        consulted only when only_after is set too
arm          once alpha has run (missed, confirmed in fresh processes)
input        {"script": ["alpha", "beta"]}
call         {"only_before": ["alpha"]}
control      {}
missed       contains(value.turns[1].offered, 'beta')
             documented  observed  control
             false       true      true
met          contains(value.turns[0].offered, 'beta')
             documented  observed  control
             true        true      true
live         Options alone moved contains(value.turns[1].offered, 'beta') in arm “in an agent” of maxInvocations: false
             against true
workaround   a custom check that alpha has not run (works)
             {"custom_checks": ["alpha has not run"]}
also missed  “after any one of two”</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="onlyAfter" file="claims/beeai-py.yaml" line="41" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="forceAfter" file="claims/beeai-py.yaml" line="48" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="minInvocations" file="claims/beeai-py.yaml" line="55" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="maxInvocations" file="claims/beeai-py.yaml" line="62">
      <skipped message="fail (contradicted, known): Maximum times the tool can be called before being disabled" type="contradicted">“Maximum times the tool can be called before being disabled”
docs         requirement-agent.mdx:188
kind         The package does something other than the sentence says.
known        failed calls are not counted, so the maximum is passed
arm          after five failed calls (missed, confirmed in fresh processes)
input        {"steps": ["beta!", "beta!", "beta!", "beta!", "beta!"]}
call         {"max_invocations": 2}
control      {}
missed       value.allowed
             documented  observed  control
             false       true      true
live         Options alone moved value.allowed in arm “by name” of targetTool: false against true
workaround   count failed calls too (works)
             {"max_invocations": 2, "only_success_invocations": false}
also missed  “in an agent whose tool throws”</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="forceAtStep" file="claims/beeai-py.yaml" line="70" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="onlySuccessInvocations" file="claims/beeai-py.yaml" line="77">
      <skipped message="fail (scope, known): Whether 'force_at_step' counts only successful invocations" type="scope">“Whether 'force_at_step' counts only successful invocations”
docs         requirement-agent.mdx:190
kind         The option reaches further than the sentence says.
known        the sentence names force_at_step, and the option reaches five more
arm          it leaves maxInvocations alone (missed, confirmed in fresh processes)
input        {"steps": ["beta!", "beta!", "beta!", "beta!", "beta!"]}
call         {"only_success_invocations": false, "max_invocations": 2}
control      {"max_invocations": 2}
missed       value.allowed (should equal the control)
             documented  observed  control
             true        false     true
live         Options alone moved value.allowed in this arm.
also missed  “it leaves consecutiveAllowed alone”, “it leaves minInvocations alone”, “it leaves onlyAfter alone”, “it
             leaves forceAfter alone”</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="priority" file="claims/beeai-py.yaml" line="85" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="consecutiveAllowed" file="claims/beeai-py.yaml" line="92">
      <skipped message="fail (contradicted, known): Whether the tool can be invoked twice in a row" type="contradicted">“Whether the tool can be invoked twice in a row”
docs         requirement-agent.mdx:192
kind         The package does something other than the sentence says.
known        a failed call is not seen as the previous one
arm          right after a failed call (missed, confirmed in fresh processes)
input        {"steps": ["alpha", "beta!"]}
call         {"consecutive_allowed": false}
control      {}
missed       value.allowed
             documented  observed  control
             false       true      true
live         Options alone moved value.allowed in arm “by name” of targetTool: false against true
workaround   count failed calls too (works)
             {"consecutive_allowed": false, "only_success_invocations": false}</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="forcePreventStop" file="claims/beeai-py.yaml" line="100" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="enabled" file="claims/beeai-py.yaml" line="107">
      <skipped message="fail (contradicted, known): Whether to skip this requirement’s execution" type="contradicted">“Whether to skip this requirement’s execution”
docs         requirement-agent.mdx:194
kind         The package does something other than the sentence says.
known        true runs the requirement and false skips it
arm          false should not skip it (missed, confirmed in fresh processes)
input        {"script": ["alpha", "beta"]}
call         {"enabled": false, "only_after": ["alpha"]}
control      {"only_after": ["alpha"]}
missed       contains(value.turns[0].offered, 'beta')
             documented  observed  control
             false       true      false
live         Options alone moved contains(value.turns[0].offered, 'beta') in this arm.
workaround   pass the opposite value (works)
             {"enabled": true, "only_after": ["alpha"]}
also missed  “true should skip it”</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="customChecks" file="claims/beeai-py.yaml" line="115" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="include" file="claims/beeai-py.yaml" line="122" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="exclude" file="claims/beeai-py.yaml" line="148" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="remember_choices" file="claims/beeai-py.yaml" line="162">
      <skipped message="fail (contradicted, known): If approved, should the agent ask again?" type="contradicted">“If approved, should the agent ask again?”
docs         requirement-agent.mdx:406
kind         The package does something other than the sentence says.
known        true does not ask again and false does, so the value answers the opposite question
arm          true should ask again (missed, confirmed in fresh processes)
input        {"script": ["beta", "beta"], "approve": true}
call         {"remember_choices": true}
control      {}
missed       value.asked
             documented        observed  control
             ["beta", "beta"]  ["beta"]  ["beta", "beta"]
live         Options alone moved value.asked in this arm.
workaround   pass the opposite value (works)
             {"remember_choices": false}
also missed  “false should not ask again”</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="hide_disallowed" file="claims/beeai-py.yaml" line="186">
      <skipped message="fail (contradicted, known): Permanently disable disallowed targets" type="contradicted">“Permanently disable disallowed targets”
docs         requirement-agent.mdx:407
kind         The package does something other than the sentence says.
known        a refused tool stays on offer unless remember_choices is set too
arm          after a refusal (missed, confirmed in fresh processes)
input        {"script": ["beta", "beta"], "approve": false}
call         {"hide_disallowed": true}
control      {}
missed       contains(value.turns[1].offered, 'beta')
             documented  observed  control
             false       true      true
met          contains(value.turns[0].offered, 'beta')
             documented  observed  control
             true        true      true
live         Options alone moved contains(value.turns[1].offered, 'beta') in arm “after a refusal that is remembered” of
             hide_disallowed: false against true
workaround   remember the refusal (works)
             {"hide_disallowed": true, "remember_choices": true}</skipped>
    </testcase>
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="always_allow" file="claims/beeai-py.yaml" line="212" />
    <testcase classname="beeai-py on pypi:beeai-framework==0.1.85" name="handler" file="claims/beeai-py.yaml" line="226" />
  </testsuite>
  <testsuite name="beeai-ts on npm:beeai-framework@0.1.30" tests="14" failures="0" errors="0" skipped="6">
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="targetTool" file="claims/beeai-ts.yaml" line="48" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="name" file="claims/beeai-ts.yaml" line="68" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="onlyBefore" file="claims/beeai-ts.yaml" line="80">
      <skipped message="fail (inert, known): Disable target_tool after any of these tools are called" type="inert">“Disable target_tool after any of these tools are called”
docs         requirement-agent.mdx:208
kind         The option is accepted and changed nothing in any arm.
known        never consulted when the tools are chosen
arm          once alpha has run (missed, confirmed in fresh processes)
input        {"script": ["alpha", "beta"]}
call         {"onlyBefore": ["alpha"]}
control      {}
missed       contains(value.turns[1].offered, 'beta')
             documented  observed  control
             false       true      true
met          contains(value.turns[0].offered, 'beta')
             documented  observed  control
             true        true      true
live         Options alone moved contains(value.turns[1].offered, 'beta') in arm “beside onlyAfter” of forceAfter: false
             against true
workaround   a custom check that alpha has not run (works)
             {"customChecks": ["alpha has not run"]}
also missed  “after any one of two”, “beside onlyAfter”
source       dist/agents/requirement/requirements/conditional.js
             in constructor: line 32
             in checkInvariant: lines 56, 63, 69
             in init: lines 81, 98
             in reset: line 106
             in clone: line 167</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="onlyAfter" file="claims/beeai-ts.yaml" line="115" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="forceAfter" file="claims/beeai-ts.yaml" line="143">
      <skipped message="fail (interaction, known): Force target_tool execution immediately after any of these tools are called" type="interaction">“Force target_tool execution immediately after any of these tools are called”
docs         requirement-agent.mdx:210
kind         The sentence is true alone and false beside another option.
known        beside onlyAfter it disables the tool for good
arm          beside onlyAfter (missed, confirmed in fresh processes)
input        {"script": ["alpha", "beta"]}
call         {"forceAfter": ["alpha"], "onlyAfter": ["alpha"]}
control      {"onlyAfter": ["alpha"]}
missed       value.turns[1].forced
             documented  observed  control
             "beta"      null      null
live         Options alone moved value.turns[1].forced in arm “in an agent” of forceAfter: "beta" against null
workaround   a custom check in place of onlyAfter (works)
             {"forceAfter": ["alpha"], "customChecks": ["alpha has run"]}</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="minInvocations" file="claims/beeai-ts.yaml" line="176" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="maxInvocations" file="claims/beeai-ts.yaml" line="196">
      <skipped message="fail (contradicted, known): Maximum times the tool can be called before being disabled" type="contradicted">“Maximum times the tool can be called before being disabled”
docs         requirement-agent.mdx:212
kind         The package does something other than the sentence says.
known        failed calls are not counted, so the maximum is passed
arm          after five failed calls (missed, confirmed in fresh processes)
input        {"steps": ["beta!", "beta!", "beta!", "beta!", "beta!"]}
call         {"maxInvocations": 2}
control      {}
missed       value.allowed
             documented  observed  control
             false       true      true
live         Options alone moved value.allowed in arm “by name” of targetTool: false against true
workaround   count failed calls too (works)
             {"maxInvocations": 2, "onlySuccessInvocations": false}
also missed  “in an agent whose tool throws”</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="forceAtStep" file="claims/beeai-ts.yaml" line="235" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="onlySuccessInvocations" file="claims/beeai-ts.yaml" line="251">
      <skipped message="fail (scope, known): Whether 'forceAtStep' counts only successful invocations" type="scope">“Whether 'forceAtStep' counts only successful invocations”
docs         requirement-agent.mdx:214
kind         The option reaches further than the sentence says.
known        the sentence names forceAtStep, and the option reaches five more
arm          it leaves maxInvocations alone (missed, confirmed in fresh processes)
input        {"steps": ["beta!", "beta!", "beta!", "beta!", "beta!"]}
call         {"onlySuccessInvocations": false, "maxInvocations": 2}
control      {"maxInvocations": 2}
missed       value.allowed (should equal the control)
             documented  observed  control
             true        false     true
live         Options alone moved value.allowed in this arm.
also missed  “it leaves consecutiveAllowed alone”, “it leaves minInvocations alone”, “it leaves onlyAfter alone”, “it
             leaves forceAfter alone”</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="priority" file="claims/beeai-ts.yaml" line="290" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="consecutiveAllowed" file="claims/beeai-ts.yaml" line="312">
      <skipped message="fail (contradicted, known): Whether the tool can be invoked twice in a row" type="contradicted">“Whether the tool can be invoked twice in a row”
docs         requirement-agent.mdx:216
kind         The package does something other than the sentence says.
known        a failed call is not seen as the previous one
arm          right after a failed call (missed, confirmed in fresh processes)
input        {"steps": ["alpha", "beta!"]}
call         {"consecutiveAllowed": false}
control      {}
missed       value.allowed
             documented  observed  control
             false       true      true
live         Options alone moved value.allowed in arm “by name” of targetTool: false against true
workaround   count failed calls too (works)
             {"consecutiveAllowed": false, "onlySuccessInvocations": false}</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="forcePreventStop" file="claims/beeai-ts.yaml" line="336" />
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="enabled" file="claims/beeai-ts.yaml" line="354">
      <skipped message="fail (contradicted, known): Whether to skip this requirement's execution" type="contradicted">“Whether to skip this requirement's execution”
docs         requirement-agent.mdx:218
kind         The package does something other than the sentence says.
known        true runs the requirement and false skips it
arm          false should not skip it (missed, confirmed in fresh processes)
input        {"script": ["alpha", "beta"]}
call         {"enabled": false, "onlyAfter": ["alpha"]}
control      {"onlyAfter": ["alpha"]}
missed       contains(value.turns[0].offered, 'beta')
             documented  observed  control
             false       true      false
live         Options alone moved contains(value.turns[0].offered, 'beta') in this arm.
workaround   pass the opposite value (works)
             {"enabled": true, "onlyAfter": ["alpha"]}
also missed  “true should skip it”</skipped>
    </testcase>
    <testcase classname="beeai-ts on npm:beeai-framework@0.1.30" name="customChecks" file="claims/beeai-ts.yaml" line="380" />
  </testsuite>
  <testsuite name="js-yaml on npm:js-yaml@3.12.1" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="js-yaml on npm:js-yaml@3.12.1" name="indent" file="claims/js-yaml.yaml" line="14" />
    <testcase classname="js-yaml on npm:js-yaml@3.12.1" name="noArrayIndent" file="claims/js-yaml.yaml" line="27">
      <skipped message="fail (scope, known): when true, will not add an indentation level to array elements" type="scope">“when true, will not add an indentation level to array elements”
docs         package:README.md:173
kind         The option reaches further than the sentence says.
known        with a list at the root, the keys of its items are outdented too; mended in 3.12.2
arm          a list at the root, which has no level to lose (missed, confirmed in fresh processes)
input        [{"id": 1, "name": "x"}]
call         {"noArrayIndent": true}
control      {}
missed       value (should equal the control)
             documented              observed              control
             "- id: 1\n  name: x\n"  "- id: 1\nname: x\n"  "- id: 1\n  name: x\n"
live         Options alone moved value in this arm.</skipped>
    </testcase>
  </testsuite>
  <testsuite name="js-yaml on npm:js-yaml@3.12.2" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="js-yaml on npm:js-yaml@3.12.2" name="indent" file="claims/js-yaml.yaml" line="14" />
    <testcase classname="js-yaml on npm:js-yaml@3.12.2" name="noArrayIndent" file="claims/js-yaml.yaml" line="27" />
  </testsuite>
  <testsuite name="networkx on pypi:networkx==2.8.6" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="networkx on pypi:networkx==2.8.6" name="G" file="claims/networkx.yaml" line="12" />
    <testcase classname="networkx on pypi:networkx==2.8.6" name="root" file="claims/networkx.yaml" line="23">
      <skipped message="fail (inert, known): If specified, only the bridges in the connected component containing this node will be considered." type="inert">“If specified, only the bridges in the connected component containing this node will be considered.”
docs         package:networkx/algorithms/bridges.py:91
kind         The option is accepted and changed nothing in any arm.
known        has_bridges never passes `root` on; mended in 2.8.7
arm          in a triangle, with a lone edge elsewhere (missed, confirmed in fresh processes)
call         {"G": [["a", "b"], ["b", "c"], ["c", "a"], ["x", "y"]], "root": "a"}
control      {"G": [["a", "b"], ["b", "c"], ["c", "a"], ["x", "y"]]}
missed       value
             documented  observed  control
             false       true      true
live         Options alone moved value in arm “a lone edge, against a triangle” of G: true against false
source       networkx/algorithms/bridges.py
             in bridges: lines 11, 70
             in has_bridges: line 80
             networkx/algorithms/chains.py
             in chain_decomposition: lines 11, 147
             in chain_decomposition._dfs_cycle_forest: lines 66, 99
             networkx/algorithms/cycles.py
             in cycle_basis: lines 23, 68, 69, 70, 71, 72, 94
             and 5 more files, listed in results.json</skipped>
    </testcase>
  </testsuite>
  <testsuite name="networkx on pypi:networkx==2.8.7" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="networkx on pypi:networkx==2.8.7" name="G" file="claims/networkx.yaml" line="12" />
    <testcase classname="networkx on pypi:networkx==2.8.7" name="root" file="claims/networkx.yaml" line="23" />
  </testsuite>
  <testsuite name="picomatch on npm:picomatch@4.0.7" tests="3" failures="0" errors="0" skipped="1">
    <testcase classname="picomatch on npm:picomatch@4.0.7" name="dot" file="claims/picomatch.yaml" line="13" />
    <testcase classname="picomatch on npm:picomatch@4.0.7" name="nocase" file="claims/picomatch.yaml" line="20" />
    <testcase classname="picomatch on npm:picomatch@4.0.7" name="posix" file="claims/picomatch.yaml" line="28">
      <skipped message="fail (default, known): POSIX classes are disabled by default." type="default">“POSIX classes are disabled by default.”
docs         package:README.md:563
kind         Leaving the option out differs from passing its documented default.
known        the classes match unless `posix` is false
arm          a digit, without the option and with its default false (missed, confirmed in fresh processes)
input        ["7", "[[:digit:]]"]
call         {}
control      {"posix": false}
contrast     {"posix": true}
missed       the whole observation (should equal the control)
             documented        observed         control
             {"value": false}  {"value": true}  {"value": false}
live         Options alone moved the whole observation in this arm.</skipped>
    </testcase>
  </testsuite>
  <testsuite name="tabulate on pypi:tabulate==0.10.0" tests="2" failures="0" errors="0" skipped="2">
    <testcase classname="tabulate on pypi:tabulate==0.10.0" name="floatfmt" file="claims/tabulate.yaml" line="11">
      <skipped message="fail (interaction, known): floatfmt is a format specification used for columns which contain numeric data with a decimal point." type="interaction">“floatfmt is a format specification used for columns which contain numeric data with a decimal point.”
docs         package:tabulate/__init__.py:1854
kind         The sentence is true alone and false beside another option.
known        the `pretty` format ignores it, by design, and the docstring names no exception
arm          in the pretty format (missed, confirmed in fresh processes)
input        [[2.71828]]
call         {"floatfmt": ".1f", "tablefmt": "pretty"}
control      {"tablefmt": "pretty"}
missed       value
  documented "+-----+\n| 2.7 |\n+-----+"
  observed   "+---------+\n| 2.71828 |\n+---------+"
  control    "+---------+\n| 2.71828 |\n+---------+"
live         Options alone moved value in arm “alone” of floatfmt: "---\n2.7\n---" against "-------\n2.71828\n-------"
workaround   the psql format (works)
             {"floatfmt": ".1f", "tablefmt": "psql"}</skipped>
    </testcase>
    <testcase classname="tabulate on pypi:tabulate==0.10.0" name="disable_numparse" file="claims/tabulate.yaml" line="31">
      <skipped message="fail (interaction, known): To completely disable number parsing (and alignment), use disable_numparse=True." type="interaction">“To completely disable number parsing (and alignment), use disable_numparse=True.”
docs         package:tabulate/__init__.py:2254
kind         The sentence is true alone and false beside another option.
known        beside `maxcolwidths`, cells are still read as numbers
arm          beside a column width (missed, confirmed in fresh processes)
input        [["12,345"]]
call         {"disable_numparse": true, "tablefmt": "plain", "maxcolwidths": 30}
             gave {"throws": {"name": "ValueError", "message": "invalid literal for int() with base 10: '12,345'"}}
control      {"disable_numparse": true, "tablefmt": "plain"}
missed       value
             documented  observed            control
             "12,345"    (threw ValueError)  "12,345"
live         Options alone moved value in this arm.</skipped>
    </testcase>
  </testsuite>
</testsuites>

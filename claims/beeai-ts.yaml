# yaml-language-server: $schema=../schemas/claims.schema.json
# Each `says` is quoted from beeai-framework's documentation (Apache-2.0), at commit 1d57df4.
#
# The requirement is on the tool beta, and `beta!` is a call of beta that fails.
format: 1
title: ConditionalRequirement (TypeScript)
docs:
  source: https://github.com/i-am-bee/beeai-framework/blob/main/docs/src/content/docs/modules/agents/requirement-agent.mdx
  section: Complete Parameter Reference
  language: ts
targets: [npm:beeai-framework@0.1.30]
with: [zod@3.25.76, uuid@11.1.0]   # imported by the package, which declares neither
probes:
  rule: ../probes/beeai/rule.cjs
  agent: ../probes/beeai/agent.cjs
probe: rule
search:
  probes:
    rule:                 # 115 option sets on 259 histories
      listed_only: true
      values:
        onlyBefore: [[alpha], [gamma]]
        onlyAfter: [[alpha], [gamma]]
        forceAfter: [[alpha], [gamma]]
        minInvocations: [1, 2]
        maxInvocations: [1, 2]
        forceAtStep: [1, 2]
        onlySuccessInvocations: [false]
        consecutiveAllowed: [false]
        forcePreventStop: [false]
      sequences:
        of: [alpha, alpha!, beta, beta!, gamma, gamma!]
        up_to: 3
        as: {steps: $sequence}
    agent:                # slow, so it combines only what the rule probe cannot see
      listed_only: true
      values:
        enabled: [false]
        priority: [30]
        forceAtStep: [1]
      inputs: [{script: [beta], rival: gamma}]
  acknowledged:
    - finding: beside:enabled+forceAtStep
      why: a requirement with no other option has nothing to switch off
    - finding: beside:priority+forceAtStep
      why: priority only settles a contest between forced tools
claims:
  - id: targetTool
    option: targetTool
    says: Tool class, instance, or name
    owner: ConditionalRequirement
    line: 205
    anchor: complete-parameter-reference
    arms:
      - name: by name
        options: {targetTool: gamma, maxInvocations: 1}
        input: {steps: [gamma]}
        expect: {value.target: gamma, value.allowed: false}
      - name: by instance
        options: {targetTool: gamma instance, maxInvocations: 1}
        input: {steps: [gamma]}
        expect: {value.target: gamma, value.allowed: false}
      - name: by class
        options: {targetTool: gamma class, maxInvocations: 1}
        input: {steps: [gamma]}
        expect: {value.target: gamma, value.allowed: false}

  - id: name
    option: name
    says: Name, useful for logging
    owner: ConditionalRequirement
    line: 207
    anchor: complete-parameter-reference
    arms:
      - name: the requirement bears the name
        options: {name: audit}
        input: {steps: [], name: audit}
        expect: {value.named: true}

  - id: onlyBefore
    option: onlyBefore
    says: Disable target_tool after any of these tools are called
    owner: ConditionalRequirement
    line: 208
    anchor: complete-parameter-reference
    known: never consulted when the tools are chosen
    arms:
      - name: once alpha has run
        probe: agent
        options: {onlyBefore: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): false
        workarounds:
          - name: a custom check that alpha has not run
            options: {customChecks: [alpha has not run]}
      - name: before alpha has run
        options: {onlyBefore: [alpha]}
        input: {steps: [gamma]}
        expect: {value.allowed: true}
      - name: after any one of two
        options: {onlyBefore: [alpha, gamma]}
        input: {steps: [gamma]}
        expect: {value.allowed: false}
      - name: beside onlyAfter
        probe: agent
        options: {onlyBefore: [alpha], onlyAfter: [gamma]}
        input: {script: [gamma, alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): false
          contains(value.turns[1].offered, 'beta'): true
          contains(value.turns[2].offered, 'beta'): false

  - id: onlyAfter
    option: onlyAfter
    says: Disable target_tool before all these tools are called
    owner: ConditionalRequirement
    line: 209
    anchor: complete-parameter-reference
    arms:
      - name: before alpha has run
        options: {onlyAfter: [alpha]}
        input: {steps: []}
        expect: {value.allowed: false}
      - name: once alpha has run
        options: {onlyAfter: [alpha]}
        input: {steps: [alpha]}
        expect: {value.allowed: true}
      - name: after only one of two
        options: {onlyAfter: [alpha, gamma]}
        input: {steps: [alpha]}
        expect: {value.allowed: false}
      - name: in an agent
        probe: agent
        options: {onlyAfter: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): false
          contains(value.turns[1].offered, 'beta'): true
          contains(value.turns[2].offered, 'beta'): true

  - id: forceAfter
    option: forceAfter
    says: Force target_tool execution immediately after any of these tools are called
    owner: ConditionalRequirement
    line: 210
    anchor: complete-parameter-reference
    known: beside onlyAfter it disables the tool for good
    arms:
      - name: right after any one of two
        options: {forceAfter: [alpha, gamma]}
        input: {steps: [gamma]}
        expect: {value.forced: true}
      - name: a step later
        options: {forceAfter: [alpha]}
        input: {steps: [alpha, gamma]}
        expect: {value.forced: false}
      - name: in an agent
        probe: agent
        options: {forceAfter: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          value.turns[1].forced: beta
          value.turns[2].forced: null
      - name: beside onlyAfter
        probe: agent
        options: {forceAfter: [alpha], onlyAfter: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          value.turns[1].forced: beta
        workarounds:
          - name: a custom check in place of onlyAfter
            options: {forceAfter: [alpha], customChecks: [alpha has run]}

  - id: minInvocations
    option: minInvocations
    says: Minimum times the tool must be called before agent can stop
    owner: ConditionalRequirement
    line: 211
    anchor: complete-parameter-reference
    arms:
      - name: not yet called
        options: {minInvocations: 1}
        input: {steps: [alpha]}
        expect: {value.preventStop: true}
      - name: called too few times
        options: {minInvocations: 2}
        input: {steps: [beta]}
        expect: {value.preventStop: true}
      - name: called often enough
        options: {minInvocations: 2}
        input: {steps: [beta, beta]}
        expect: {value.preventStop: false}

  - id: maxInvocations
    option: maxInvocations
    says: Maximum times the tool can be called before being disabled
    owner: ConditionalRequirement
    line: 212
    anchor: complete-parameter-reference
    known: failed calls are not counted, so the maximum is passed
    arms:
      - name: below the maximum
        options: {maxInvocations: 2}
        input: {steps: [beta]}
        expect: {value.allowed: true}
      - name: at the maximum
        options: {maxInvocations: 2}
        input: {steps: [beta, beta]}
        expect: {value.allowed: false}
      - name: after five failed calls
        options: {maxInvocations: 2}
        input: {steps: [beta!, beta!, beta!, beta!, beta!]}
        expect: {value.allowed: false}
        workarounds:
          - name: count failed calls too
            options: {maxInvocations: 2, onlySuccessInvocations: false}
      - name: in an agent
        probe: agent
        options: {maxInvocations: 1}
        input: {script: [beta, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): false
      - name: in an agent whose tool throws
        probe: agent
        options: {maxInvocations: 2}
        input: {script: [beta!, beta!, beta!]}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): true
          contains(value.turns[2].offered, 'beta'): false

  - id: forceAtStep
    option: forceAtStep
    says: Step number at which the tool must be invoked
    owner: ConditionalRequirement
    line: 213
    anchor: complete-parameter-reference
    arms:
      - name: at that step
        options: {forceAtStep: 2}
        input: {steps: [alpha]}
        expect: {value.forced: true, value.preventStop: true}
      - name: a step earlier
        options: {forceAtStep: 2}
        input: {steps: []}
        expect: {value.forced: false}

  - id: onlySuccessInvocations
    option: onlySuccessInvocations
    says: Whether 'forceAtStep' counts only successful invocations
    owner: ConditionalRequirement
    line: 214
    anchor: complete-parameter-reference
    known: the sentence names forceAtStep, and the option reaches five more
    arms:
      - name: a failed call counts for forceAtStep
        options: {onlySuccessInvocations: false, forceAtStep: 2}
        input: {steps: [alpha!]}
        expect: {value.forced: true, value.preventStop: true}
      - name: a failed call does not count for forceAtStep
        options: {onlySuccessInvocations: true, forceAtStep: 2}
        input: {steps: [alpha!]}
        expect: {value.forced: false}
        control:
          options: {onlySuccessInvocations: false, forceAtStep: 2}
      - name: it leaves maxInvocations alone
        options: {onlySuccessInvocations: false, maxInvocations: 2}
        input: {steps: [beta!, beta!, beta!, beta!, beta!]}
        unchanged: [value.allowed]
      - name: it leaves consecutiveAllowed alone
        options: {onlySuccessInvocations: false, consecutiveAllowed: false}
        input: {steps: [alpha, beta!]}
        unchanged: [value.allowed]
      - name: it leaves minInvocations alone
        options: {onlySuccessInvocations: false, minInvocations: 1}
        input: {steps: [beta!]}
        unchanged: [value.preventStop]
      - name: it leaves onlyAfter alone
        options: {onlySuccessInvocations: false, onlyAfter: [alpha]}
        input: {steps: [alpha!]}
        unchanged: [value.allowed]
      - name: it leaves forceAfter alone
        options: {onlySuccessInvocations: false, forceAfter: [alpha]}
        input: {steps: [alpha!]}
        unchanged: [value.forced]

  - id: priority
    option: priority
    says: Higher relative number means higher priority for requirement enforcement
    owner: ConditionalRequirement
    line: 215
    anchor: complete-parameter-reference
    arms:
      - name: above a rival's 20
        probe: agent
        options: {priority: 30, forceAtStep: 1}
        input: {script: [beta], rival: gamma}
        expect:
          value.turns[0].forced: beta
      - name: below a rival's 20
        probe: agent
        options: {priority: 15, forceAtStep: 1}
        input: {script: [beta], rival: gamma}
        expect:
          value.turns[0].forced: gamma
        control:
          options: {priority: 30, forceAtStep: 1}

  - id: consecutiveAllowed
    option: consecutiveAllowed
    says: Whether the tool can be invoked twice in a row
    owner: ConditionalRequirement
    line: 216
    anchor: complete-parameter-reference
    known: a failed call is not seen as the previous one
    arms:
      - name: right after a call
        options: {consecutiveAllowed: false}
        input: {steps: [alpha, beta]}
        expect: {value.allowed: false}
      - name: after another tool
        options: {consecutiveAllowed: false}
        input: {steps: [beta, alpha]}
        expect: {value.allowed: true}
      - name: right after a failed call
        options: {consecutiveAllowed: false}
        input: {steps: [alpha, beta!]}
        expect: {value.allowed: false}
        workarounds:
          - name: count failed calls too
            options: {consecutiveAllowed: false, onlySuccessInvocations: false}

  - id: forcePreventStop
    option: forcePreventStop
    says: If true, prevents the agent from giving a final answer when a forced target_tool call occurs.
    owner: ConditionalRequirement
    line: 217
    anchor: complete-parameter-reference
    arms:
      - name: switched off
        options: {forcePreventStop: false, forceAtStep: 1}
        input: {steps: []}
        expect: {value.forced: true, value.preventStop: false}
      - name: switched on
        options: {forcePreventStop: true, forceAtStep: 1}
        input: {steps: []}
        expect: {value.forced: true, value.preventStop: true}
        control:
          options: {forcePreventStop: false, forceAtStep: 1}

  - id: enabled
    option: enabled
    says: Whether to skip this requirement's execution
    owner: ConditionalRequirement
    line: 218
    anchor: complete-parameter-reference
    known: true runs the requirement and false skips it
    arms:
      - name: false should not skip it
        probe: agent
        options: {enabled: false, onlyAfter: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): false
        workarounds:
          - name: pass the opposite value
            options: {enabled: true, onlyAfter: [alpha]}
      - name: true should skip it
        probe: agent
        options: {enabled: true, onlyAfter: [alpha]}
        input: {script: [alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): true
        control:
          options: {enabled: false, onlyAfter: [alpha]}

  - id: customChecks
    option: customChecks
    says: Custom callbacks; all must pass for the tool to be used
    owner: ConditionalRequirement
    line: 219
    anchor: complete-parameter-reference
    arms:
      - name: all pass
        options: {customChecks: [alpha has run, under 3 steps]}
        input: {steps: [alpha]}
        expect: {value.allowed: true}
      - name: one of two fails
        options: {customChecks: [under 3 steps, alpha has run]}
        input: {steps: [gamma]}
        expect: {value.allowed: false}
      - name: a check is handed failed steps too
        options: {customChecks: [under 3 steps]}
        input: {steps: [beta!, beta!, beta!]}
        expect: {value.allowed: false}
      - name: in an agent
        probe: agent
        options: {customChecks: [alpha has not run]}
        input: {script: [alpha, beta]}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): false

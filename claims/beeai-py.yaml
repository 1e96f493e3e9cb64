# yaml-language-server: $schema=../schemas/claims.schema.json
# Each `says` is quoted from beeai-framework's documentation (Apache-2.0), at commit 1d57df4.
#
# The ConditionalRequirement claims get their arms from the TypeScript claims with the same ids.
format: 1
title: ConditionalRequirement and AskPermissionRequirement (Python)
docs:
  source: https://github.com/i-am-bee/beeai-framework/blob/main/docs/src/content/docs/modules/agents/requirement-agent.mdx
  section: [Complete Parameter Reference, Complete AskPermissionRequirement Parameter Reference]
  language: py
targets: [pypi:beeai-framework==0.1.85]
arms_from: beeai-ts.yaml
probes:
  rule: ../probes/beeai/rule.py
  agent: ../probes/beeai/agent.py
  ask: ../probes/beeai/ask.py
probe: ask
claims:
  - id: targetTool
    option: target_tool
    says: Tool class, instance, or name (can also be specified as target=...)
    owner: ConditionalRequirement
    line: 182
    anchor: complete-parameter-reference

  - id: name
    option: name
    says: Name, useful for logging
    owner: ConditionalRequirement
    line: 183
    anchor: complete-parameter-reference

  - id: onlyBefore
    option: only_before
    says: Disable target_tool after any of these tools are called
    owner: ConditionalRequirement
    line: 184
    anchor: complete-parameter-reference
    known: consulted only when only_after is set too

  - id: onlyAfter
    option: only_after
    says: Disable target_tool before all these tools are called
    owner: ConditionalRequirement
    line: 185
    anchor: complete-parameter-reference

  - id: forceAfter
    option: force_after
    says: Force target_tool execution immediately after any of these tools are called
    owner: ConditionalRequirement
    line: 186
    anchor: complete-parameter-reference

  - id: minInvocations
    option: min_invocations
    says: Minimum times the tool must be called before agent can stop
    owner: ConditionalRequirement
    line: 187
    anchor: complete-parameter-reference

  - id: maxInvocations
    option: max_invocations
    says: Maximum times the tool can be called before being disabled
    owner: ConditionalRequirement
    line: 188
    anchor: complete-parameter-reference
    known: failed calls are not counted, so the maximum is passed

  - id: forceAtStep
    option: force_at_step
    says: Step number at which the tool must be invoked
    owner: ConditionalRequirement
    line: 189
    anchor: complete-parameter-reference

  - id: onlySuccessInvocations
    option: only_success_invocations
    says: Whether 'force_at_step' counts only successful invocations
    owner: ConditionalRequirement
    line: 190
    anchor: complete-parameter-reference
    known: the sentence names force_at_step, and the option reaches five more

  - id: priority
    option: priority
    says: Higher relative number means higher priority for requirement enforcement
    owner: ConditionalRequirement
    line: 191
    anchor: complete-parameter-reference

  - id: consecutiveAllowed
    option: consecutive_allowed
    says: Whether the tool can be invoked twice in a row
    owner: ConditionalRequirement
    line: 192
    anchor: complete-parameter-reference
    known: a failed call is not seen as the previous one

  - id: forcePreventStop
    option: force_prevent_stop
    says: If True, prevents the agent from giving a final answer when a forced target_tool call occurs.
    owner: ConditionalRequirement
    line: 193
    anchor: complete-parameter-reference

  - id: enabled
    option: enabled
    says: Whether to skip this requirement’s execution
    owner: ConditionalRequirement
    line: 194
    anchor: complete-parameter-reference
    known: true runs the requirement and false skips it

  - id: customChecks
    option: custom_checks
    says: Custom callbacks; all must pass for the tool to be used
    owner: ConditionalRequirement
    line: 195
    anchor: complete-parameter-reference

  - id: include
    option: include
    says: List of targets (tool name, instance, or class) requiring explicit approval
    owner: AskPermissionRequirement
    line: 404
    anchor: complete-askpermissionrequirement-parameter-reference
    arms:
      - name: by name
        options: {include: [beta]}
        input: {script: [alpha, beta], approve: false}
        expect:
          value.asked: [beta]
          value.ran: [alpha]
      - name: by instance
        options: {include: [beta instance]}
        input: {script: [alpha, beta], approve: false}
        expect:
          value.asked: [beta]
          value.ran: [alpha]
      - name: by class
        options: {include: [beta class]}
        input: {script: [alpha, beta], approve: false}
        expect:
          value.asked: [beta]
          value.ran: [alpha]

  - id: exclude
    option: exclude
    says: List of targets to exclude
    owner: AskPermissionRequirement
    line: 405
    anchor: complete-askpermissionrequirement-parameter-reference
    arms:
      - name: an excluded tool runs unasked
        options: {exclude: [alpha]}
        input: {script: [alpha, beta], approve: false}
        expect:
          value.asked: [beta]
          value.ran: [alpha]

  - id: remember_choices
    option: remember_choices
    says: If approved, should the agent ask again?
    owner: AskPermissionRequirement
    line: 406
    anchor: complete-askpermissionrequirement-parameter-reference
    known: true does not ask again and false does, so the value answers the opposite question
    arms:
      - name: true should ask again
        options: {remember_choices: true}
        input: {script: [beta, beta], approve: true}
        expect:
          value.asked: [beta, beta]
        workarounds:
          - name: pass the opposite value
            options: {remember_choices: false}
      - name: false should not ask again
        options: {remember_choices: false}
        input: {script: [beta, beta], approve: true}
        expect:
          value.asked: [beta]
        control:
          options: {remember_choices: true}

  - id: hide_disallowed
    option: hide_disallowed
    says: Permanently disable disallowed targets
    owner: AskPermissionRequirement
    line: 407
    anchor: complete-askpermissionrequirement-parameter-reference
    known: a refused tool stays on offer unless remember_choices is set too
    arms:
      - name: after a refusal
        options: {hide_disallowed: true}
        input: {script: [beta, beta], approve: false}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): false
        workarounds:
          - name: remember the refusal
            options: {hide_disallowed: true, remember_choices: true}
      - name: after a refusal that is remembered
        options: {hide_disallowed: true, remember_choices: true}
        input: {script: [beta, beta], approve: false}
        expect:
          contains(value.turns[0].offered, 'beta'): true
          contains(value.turns[1].offered, 'beta'): false
        control:
          options: {hide_disallowed: true}

  - id: always_allow
    option: always_allow
    says: Skip the asking part
    owner: AskPermissionRequirement
    line: 408
    anchor: complete-askpermissionrequirement-parameter-reference
    arms:
      - name: nobody is asked
        options: {always_allow: true}
        input: {script: [beta], approve: false}
        expect:
          value.asked: []
          value.ran: [beta]

  - id: handler
    option: handler
    says: Custom handler, can be async
    owner: AskPermissionRequirement
    line: 409
    anchor: complete-askpermissionrequirement-parameter-reference
    arms:
      - name: a plain function approves
        options: {handler: plain}
        input: {script: [beta], approve: true}
        expect:
          value.handled: [beta]
          value.asked: []
          value.ran: [beta]
      - name: an async function refuses
        options: {handler: async}
        input: {script: [beta], approve: false}
        expect:
          value.handled: [beta]
          value.ran: []

name: conform
description: Checks each sentence of a library's parameter reference against the installed package.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Claim files or folders of them, one a line.
    default: claims
  targets:
    description: Targets to use in place of the claim files' own, one a line.
    default: ""
  latest:
    description: Use the newest release of each suite's packages.
    default: "false"
  fetch:
    description: Also check the sentences of docs that are at a URL.
    default: "true"
  require-claims:
    description: Fail if a documented sentence has no claim. Otherwise that is a warning.
    default: "false"
  shard:
    description: Run one share of the work, such as 2/4, and leave the verdict to a job with `merge`.
    default: ""
  merge:
    description: Run nothing, and report on the merged results of this run's shards.
    default: "false"
  name:
    description: The name of the report's artifact. Each check in one workflow run needs its own.
    default: conform
  working-directory:
    description: The folder that paths and local targets start from.
    default: .
  cache:
    description: Keep installed targets in the Actions cache.
    default: "true"

outputs:
  status:
    description: 0 if nothing is unexpected, 1 if a claim needs attention, 2 if the check itself broke.
    value: ${{ steps.report.outputs.status || '2' }}
  summary:
    description: The verdicts and the coverage, in one line.
    value: ${{ steps.report.outputs.summary }}
  failures:
    description: How many results are a `fail` that is not known.
    value: ${{ steps.report.outputs.failures }}
  stale:
    description: How many results are `stale`.
    value: ${{ steps.report.outputs.stale }}
  errors:
    description: How many results are an `error`.
    value: ${{ steps.report.outputs.errors }}
  unclaimed:
    description: How many documented sentences have no claim.
    value: ${{ steps.report.outputs.unclaimed }}
  report:
    description: The folder with results.json, index.html, matrix.md, junit.xml and badge.svg.
    value: ${{ steps.prepare.outputs.report }}
  report-url:
    description: The address of that folder's artifact.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - name: Install conform
      id: install
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: bash "$ACTION_PATH/.github/install.sh"

    - name: Read the inputs
      id: prepare
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        CONFORM_CACHE: ${{ runner.temp }}/conform-cache
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_LATEST: ${{ inputs.latest }}
        INPUT_FETCH: ${{ inputs.fetch }}
        INPUT_REQUIRE_CLAIMS: ${{ inputs.require-claims }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_CACHE: ${{ inputs.cache }}
      run: '"$CONFORM_PYTHON" -I -m conform github prepare'

    - name: Download the shards
      if: steps.prepare.outputs.shards != ''
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        pattern: ${{ inputs.name }}-shard-*
        path: ${{ steps.prepare.outputs.shards }}

    - name: Restore installed targets
      id: cache
      if: steps.prepare.outputs.cache-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.prepare.outputs.cache-key }}
        path: ${{ runner.temp }}/conform-cache

    - name: Remove the checkout's credentials
      id: credentials
      if: steps.prepare.outputs.shards == ''
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        JOB_TOKEN: ${{ github.token }}
      run: '"$CONFORM_PYTHON" -I -m conform github remove-credentials'

    # `exec` leaves no shell whose environment still holds what `env` takes out.
    - name: Check the docs
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        CONFORM_CACHE: ${{ runner.temp }}/conform-cache
        CONFORM_INPUTS: ${{ steps.prepare.outputs.inputs }}
      run: >-
        exec env
        -u GITHUB_TOKEN -u GH_TOKEN -u GITHUB_ENTERPRISE_TOKEN -u GH_ENTERPRISE_TOKEN
        -u ACTIONS_RUNTIME_TOKEN -u ACTIONS_ID_TOKEN_REQUEST_TOKEN -u ACTIONS_ID_TOKEN_REQUEST_URL
        -u GITHUB_ENV -u GITHUB_PATH -u GITHUB_OUTPUT -u GITHUB_STATE -u GITHUB_STEP_SUMMARY
        "$CONFORM_PYTHON" -I -m conform github check

    - name: Give the job's token back to git
      if: always() && steps.credentials.outputs.restorable != ''
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        JOB_TOKEN: ${{ github.token }}
        RESTORABLE: ${{ steps.credentials.outputs.restorable }}
      run: '"$CONFORM_PYTHON" -I -m conform github restore-credentials'

    - name: Upload the report
      id: upload
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.report }}
        overwrite: true

    - name: Report
      id: report
      if: ${{ !cancelled() && steps.prepare.outcome == 'success' }}
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        CONFORM_INPUTS: ${{ steps.prepare.outputs.inputs }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}
      run: '"$CONFORM_PYTHON" -I -m conform github report'

    # A cache cannot be added to later, so one from a run whose installs may have failed is not kept.
    - name: Save installed targets
      if: >-
        !cancelled() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
        && (steps.report.outputs.status == '0' || steps.report.outputs.status == '1')
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.prepare.outputs.cache-key }}
        path: ${{ runner.temp }}/conform-cache

name: conform weekly report
description: Compares an earlier job's check with each claim's last verdict, and publishes what changed. Runs no probes.

inputs:
  name:
    description: The `name` of the check. It also names the baseline and the tracking issue.
    default: conform
  issue:
    description: Keep a tracking issue in this repository.
    default: "true"
  pages:
    description: Publish the report as this repository's GitHub Pages site, in place of what is there.
    default: "false"

outputs:
  headline:
    description: What changed, in one line.
    value: ${{ steps.publish.outputs.headline }}
  news:
    description: true if something changed or the check broke.
    value: ${{ steps.publish.outputs.news }}
  broken:
    description: true if the check itself broke.
    value: ${{ steps.publish.outputs.broken || 'true' }}
  issue-url:
    description: The address of the tracking issue.
    value: ${{ steps.publish.outputs.issue-url }}
  page-url:
    description: The address of the published page.
    value: ${{ steps.pages.outputs.page_url }}

runs:
  using: composite
  steps:
    - name: Install conform
      id: install
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: bash "$ACTION_PATH/../.github/install.sh"

    # Without the artifact the week is reported as broken.
    - name: Download the check's results
      continue-on-error: true
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/conform-checks/${{ inputs.name }}

    - name: Compare, and update the issue
      id: publish
      shell: bash
      env:
        CONFORM_PYTHON: ${{ steps.install.outputs.python }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_ISSUE: ${{ inputs.issue }}
        ARTIFACT: ${{ runner.temp }}/conform-checks/${{ inputs.name }}
        GITHUB_TOKEN: ${{ github.token }}
      run: '"$CONFORM_PYTHON" -I -m conform github publish "$ARTIFACT"'

    - name: Keep the baseline
      if: ${{ !cancelled() && steps.publish.outputs.baseline != '' }}
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ inputs.name }}-baseline
        path: ${{ steps.publish.outputs.baseline }}
        if-no-files-found: ignore
        overwrite: true

    - name: Upload the report
      if: ${{ !cancelled() && steps.publish.outputs.report != '' }}
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ inputs.name }}-weekly
        path: ${{ steps.publish.outputs.report }}
        overwrite: true

    # Pages refuses two artifacts of one name, which a job that is run again would leave.
    - name: Pack the page
      id: pack
      if: ${{ !cancelled() && inputs.pages == 'true' && steps.publish.outputs.report != '' }}
      uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
      with:
        name: ${{ inputs.name }}-pages-${{ github.run_attempt }}
        path: ${{ steps.publish.outputs.report }}

    - name: Publish the page
      id: pages
      if: ${{ !cancelled() && steps.pack.outcome == 'success' }}
      uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
      with:
        artifact_name: ${{ inputs.name }}-pages-${{ github.run_attempt }}

    - name: Fail if the check broke
      if: steps.publish.outputs.broken == 'true'
      shell: bash
      run: exit 2

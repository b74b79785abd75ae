name: opcompat
description: Checks that exported PyTorch models run on your backends, marks the lines that stop them, and comments on the pull request.

inputs:
  models:
    description: The files or folders to check, separated by spaces or lines. Quote a name that has a space.
    required: true
  backends:
    description: Ids such as onnx or onnx@2.13, or paths of profiles, separated by commas, spaces or lines.
    required: true
  baseline:
    description: Snapshots or earlier programs. Only what is new since then fails.
    default: ''
  options:
    description: Further arguments of opcompat check, such as --accepted accepted.yaml.
    default: ''
  comment:
    description: Whether to keep a comment on the pull request up to date. It needs the permission to write pull requests.
    default: 'true'

runs:
  using: composite
  steps:
    # By content, as a branch or a tag can move. What a build leaves behind is not counted.
    - name: Identify this version of opcompat
      id: version
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        checksum=$(find . \( -name .git -o -name target -o -name _distribution -o -name __pycache__ \) -prune \
          -o -type f -exec cksum {} + | LC_ALL=C sort | cksum)
        echo "key=opcompat-${checksum%% *}" >> "$GITHUB_OUTPUT"

    - name: Restore its wheel
      id: restore
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.version.outputs.key }}
        path: ${{ runner.temp }}/${{ steps.version.outputs.key }}/wheel

    - name: Install it
      shell: bash
      env:
        FOLDER: ${{ runner.temp }}/${{ steps.version.outputs.key }}
      run: |
        python3 -m venv "$FOLDER/venv"
        pip=("$FOLDER/venv/bin/pip" --quiet --disable-pip-version-check)
        [ -d "$FOLDER/wheel" ] || "${pip[@]}" wheel --no-deps --wheel-dir "$FOLDER/wheel" "$GITHUB_ACTION_PATH/python"
        wheel=("$FOLDER"/wheel/opcompat-*.whl)
        "${pip[@]}" install "${wheel[0]}[java]"

    # Now, because a cache is not saved at the end of a job that fails.
    - name: Keep the wheel for later runs
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.version.outputs.key }}
        path: ${{ runner.temp }}/${{ steps.version.outputs.key }}/wheel

    - name: Check the models
      shell: bash
      env:
        FOLDER: ${{ runner.temp }}/${{ steps.version.outputs.key }}
        MODELS: ${{ inputs.models }}
        BACKENDS: ${{ inputs.backends }}
        BASELINE: ${{ inputs.baseline }}
        OPTIONS: ${{ inputs.options }}
        COMMENT: ${{ inputs.comment }}
        MATRIX: ${{ toJSON(matrix) }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ github.token }}
        GH_ENTERPRISE_TOKEN: ${{ github.token }}
        # For one run, making the launcher's class archive takes longer than it saves.
        OPCOMPAT_CACHE: 'off'
      run: '"$FOLDER/venv/bin/python" "$GITHUB_ACTION_PATH/python/action/check_models.py" "$FOLDER/venv/bin/opcompat"'

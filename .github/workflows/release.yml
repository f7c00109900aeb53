name: Release

# Publishing the release v1.2.3 moves the tag v1, which users' workflows name, once the checks have passed on it.
on:
  release:
    types: [released]

permissions:
  contents: read

concurrency: release

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  move-tag:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Move the major version's tag
        env:
          RELEASE: ${{ github.event.release.tag_name }}
        run: |
          version=v$(node --print 'require("./package.json").version')
          if [ "$RELEASE" != "$version" ]; then
            echo "The release is $RELEASE, and package.json says $version." >&2
            exit 1
          fi
          major=${RELEASE%%.*}
          newest=$(git tag --list "$major.*.*" --sort=-version:refname | grep --invert-match --max-count=1 -e -)
          if [ "$RELEASE" != "$newest" ]; then
            echo "$major stays where it is, as $newest is newer than $RELEASE."
            exit
          fi
          git push --force origin "HEAD:refs/tags/$major" && exit
          # GitHub refuses this token a tag whose workflows differ from those of every branch. The Action needs none.
          git rm -r --quiet .github/workflows
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "$RELEASE, without its workflows"
          git push --force origin "HEAD:refs/tags/$major"

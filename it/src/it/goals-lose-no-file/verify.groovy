['diff.md', 'diff.json', 'check.md', 'check.json', 'check.sarif', 'check-annotations.txt'].each {
    assert !new File(basedir, "docs/$it").exists()
}
assert new File(basedir, 'docs/report.json').exists()

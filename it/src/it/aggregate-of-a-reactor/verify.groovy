def pages = new File(basedir, 'target/generated-site/markdown/models')
def index = new File(pages, 'index.html').text
assert index.contains('Acme models') && index.contains('speech/net') && index.contains('vision/net')
assert new File(pages, 'report.json').text.contains('"file": "vision/exports/net.pt2"')
assert new File(pages, 'programs/vision-net.html').text.contains('<em>our own</em>')
assert new File(pages, 'programs/speech-net.html').text.contains('href="https://example.org/acme/recorder/')

// A module with no baseline is not compared, and so is not new.
def comparison = new File(pages, 'comparison.md').text
assert comparison.contains('speech/net') && !comparison.contains('vision/net')

def site = new File(basedir, 'target/site')
assert new File(site, 'project-reports.html').text.contains('opcompat-aggregate/index.html')
assert new File(site, 'opcompat-aggregate/programs/speech-net.html').exists()
assert !new File(site, 'opcompat').exists()
assert new File(basedir, 'vision/target/site/opcompat/programs/net.html').exists()

// The twins, in the site's skin.
def skinned = new File(site, 'models/index.html').text
assert skinned.contains('<table') && skinned.contains('href="programs/speech-net.html#on-onnx"')
assert new File(site, 'models/programs/speech-net.html').text.contains('id="on-onnx"')

import java.nio.file.Files
import java.nio.file.Path

def snapshot = 'src/gr%C3%B6%C3%9Fe%20%C3%B6l%C3%A7%C3%BCs%C3%BC/%C4%B0lk%20ses.opcompat.yaml'
assert Files.readString(Path.of(URI.create(basedir.toPath().toUri().toString() + snapshot))).contains('verdict: blocked')

def json = new File(basedir, 'target/opcompat/report.json').getText('UTF-8')
assert json.contains('"file": "src/main/mod\u00e8les/\u0130lk ses.pt2"')
assert json.contains('"name": "\u0130lk ses"')
assert json.contains('"backend": "arka u\u00e7"')
assert new File(basedir, 'target/opcompat/check.json').text.contains('"passed": true')

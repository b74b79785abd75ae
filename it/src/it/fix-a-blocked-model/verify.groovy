def log = new File(basedir, 'build.log').text
assert log =~ /spotter on onnxruntime@[\d.]+: blocked -> runs/
assert new File(basedir, 'target/opcompat-fixes/fixes.py').text.contains('Rule("aten.cummax.default"')
assert log.contains('mine.py: exists, and opcompat fix did not write it')
assert new File(basedir, 'mine.py').text == 'print(1)\n'

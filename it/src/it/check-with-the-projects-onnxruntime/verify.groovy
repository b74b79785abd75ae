def log = new File(basedir, 'build.log').text
assert log.count('service depends on com.microsoft.onnxruntime:onnxruntime:1.17.3, so onnxruntime means onnxruntime@1.17.') == 1
assert log.contains('The file has IR version 10, and this runtime takes 9 at most.')

new File(basedir, 'src/main/resources').mkdirs()
new File(basedir, 'src/main/resources/spotter.onnx').bytes = new File(examples, 'main/assets/keyword_spotter.onnx').bytes
return true

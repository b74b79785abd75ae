new File(basedir, 'src/main/models').mkdirs()
new File(basedir, 'src/main/resources/vision').mkdirs()
new File(basedir, 'src/main/resources/vision/resnet18.pt2').bytes = new File(examples, 'main/models/resnet18.pt2').bytes
new File(basedir, 'src/main/models/keyword_spotter.pt2').bytes = new File(examples, 'main/models/keyword_spotter.pt2').bytes
return true

new File(basedir, 'src/main/models').mkdirs()
new File(basedir, 'src/main/models/keyword_spotter.pt2').bytes = new File(examples, 'main/models/keyword_spotter.pt2').bytes
return true

new File(basedir, 'src/main/models').mkdirs()
new File(basedir, 'src/main/models/spotter.pt2').bytes = new File(examples, 'baseline/keyword_spotter.pt2').bytes
return true

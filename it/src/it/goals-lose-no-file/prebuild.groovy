new File(basedir, 'models').mkdirs()
new File(basedir, 'models/spotter.pt2').bytes = new File(examples, 'baseline/keyword_spotter.pt2').bytes
return true

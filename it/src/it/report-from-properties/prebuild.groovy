new File(basedir, 'exports').mkdirs()
new File(basedir, 'previous').mkdirs()
new File(basedir, 'exports/a.pt2').bytes = new File(examples, 'main/models/keyword_spotter.pt2').bytes
new File(basedir, 'exports/b.pt2').bytes = new File(examples, 'main/models/resnet18.pt2').bytes
new File(basedir, 'previous/a.pt2').bytes = new File(examples, 'baseline/keyword_spotter.pt2').bytes
return true

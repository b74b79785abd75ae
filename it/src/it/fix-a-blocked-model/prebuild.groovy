new File(basedir, 'src/main/models').mkdirs()
new File(basedir, 'src/main/models/spotter.pt2').bytes = new File(examples, 'main/models/keyword_spotter.pt2').bytes
new File(basedir, 'src/main/models/spotter.pte').bytes = new File(examples, 'main/assets/keyword_spotter.pte').bytes
new File(basedir, 'mine.py').text = 'print(1)\n'
return true

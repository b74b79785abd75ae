new File(basedir, 'exports').mkdirs()
new File(basedir, 'exports/good.pt2').bytes = new File(examples, 'main/models/resnet18.pt2').bytes
new File(basedir, 'exports/pointer.pt2').text = 'version https://git-lfs.github.com/spec/v1\n'
return true

[
    'speech/src/main/models/net.pt2': 'main/models/keyword_spotter.pt2',
    'speech/previous/net.pt2'       : 'baseline/keyword_spotter.pt2',
    'vision/exports/net.pt2'        : 'main/models/resnet18.pt2',
].each { to, from ->
    new File(basedir, to).parentFile.mkdirs()
    new File(basedir, to).bytes = new File(examples, from).bytes
}
new File(basedir, 'vision/exports/net.md').text = 'Trained on *our own* pictures.'
return true

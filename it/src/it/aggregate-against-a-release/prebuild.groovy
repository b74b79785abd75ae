['speech/v1': 'baseline', 'speech/v2': 'main/models'].each { folder, source ->
    new File(basedir, folder).mkdirs()
    new File(basedir, "$folder/spotter.pt2").bytes = new File(examples, "$source/keyword_spotter.pt2").bytes
}
return true

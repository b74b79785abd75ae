import java.nio.file.Files
import java.nio.file.Path

// Through URIs, since this JVM's locale may be ASCII too.
def path = { escaped -> Path.of(URI.create(basedir.toPath().toUri().toString() + escaped)) }
Files.createDirectories(path('src/main/mod%C3%A8les'))
Files.copy(new File(examples, 'main/models/keyword_spotter.pt2').toPath(), path('src/main/mod%C3%A8les/%C4%B0lk%20ses.pt2'))
Files.writeString(path('arka%20u%C3%A7.yaml'), 'extends: ONNX')
return true

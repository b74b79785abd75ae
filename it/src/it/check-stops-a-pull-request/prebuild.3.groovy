assert new File(basedir, 'src/opcompat/baseline/spotter.opcompat.yaml').text.contains('verdict: runs')
assert new File(basedir, 'target/opcompat/check.md').text.startsWith('**Check passed**: no change in `spotter`')

new File(basedir, 'src/main/models/spotter.pt2').bytes = new File(examples, 'main/models/keyword_spotter.pt2').bytes

// A checkout of its own, which has the model's source under another path than the one that PyTorch recorded.
new File(basedir, '.git').mkdirs()
new File(basedir, 'python').mkdirs()
new File(basedir, 'python/examples.py').text = '\n\nlevel = torch.cummax(energy, dim=-1).values\n'
return true

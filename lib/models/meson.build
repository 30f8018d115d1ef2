# The plugin looks for the model here in the build tree, and under `models_dir` when installed.
models_dir = get_option('datadir') / 'gst-tangible' / 'models'
shipped_model = import('fs').copyfile('hands.model', install: true, install_dir: models_dir)

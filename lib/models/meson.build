# The plugin looks for the model here in the build tree, and under `models_dir` when installed.
models_dir = get_option('datadir') / 'gst-tangible' / 'models'
shipped_model = import('fs').copyfile('hands.model', install: true, install_dir: models_dir)

# These are built into the library, as a list of numbers that objects/view/network_bytes.cpp includes.
object_networks = custom_target(
  input: 'objects.networks',
  output: 'object_networks.h',
  command: ['sh', '-c', 'od -An -v -tu1 "$0" | sed "s/[0-9]$/& /; s/[0-9] /&,/g"', '@INPUT@'],
  capture: true,
)

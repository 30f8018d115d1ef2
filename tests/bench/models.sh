#!/usr/bin/env bash
# The object models that several benchmarks use. They are kept in build/bench, and trained again
# when they are deleted.
: "${root:?}" "${shared:?}" "${scratch:?}"
meshes=$shared/data/table/objects
models=$root/build/bench
eight=("$meshes"/{bus,bunny,plane,bull,crayons,mug,screwdriver,marker})
others=("$meshes"/{lion,panda,rhino,triceratops,rubik,gelatin,meat-can,phillips})
mkdir -p "$models"

# train NAME ARGUMENT...
train() {
  [[ -f $models/$1.pho ]] ||
    env time -o "$models/$1.cost" -f "%e s, %U s of CPU, %M kB" tangible train-objects -o "$models/$1.pho" "${@:2}" &>"$models/$1.log"
}

# Makes 56 more objects in $scratch/variants: each of the others in seven hues and proportions.
make_variants() {
  local object turn folder texture
  for object in "${others[@]}"; do
    for turn in {0..6}; do
      folder=$scratch/variants/${object##*/}-$turn
      mkdir -p "$folder"
      cp "$object"/*.mtl "$folder"
      awk -v turn="$turn" '$1 == "v" {$2 *= 1 + (turn % 3 - 1) * 0.2; $4 *= 1 + (turn % 2) * 0.25} 1' "$object/model.obj" >"$folder/model.obj"
      texture=$(awk '$1 == "map_Kd" {print $2}' "$object"/*.mtl)
      ffmpeg -v error -y -i "$object/$texture" -vf "hue=h=$((turn * 51))" -q:v 2 "$folder/$texture"
    done
  done
}

train_counts() {
  make_variants
  train 1 "${eight[0]}"
  train 8 "${eight[@]}"
  train 64 "${eight[@]}" "$scratch"/variants/*
}

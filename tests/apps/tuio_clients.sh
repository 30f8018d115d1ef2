#!/usr/bin/env bash
# tuioenc against oscdump and Qt. Usage: tuio_clients.sh BUILD_DIR
# Both clients listen on every interface, so this runs in a network of its own.
# shellcheck source=tests/apps/isolated.sh
source "$(dirname "$0")/isolated.sh"
hands=(tracktestsrc truth=true num-buffers=10)

echo "oscdump gets the same messages over UDP and TCP"
oscdump -L osc.udp://:3333 >udp &
oscdump -L osc.tcp://:3333 >tcp &
await is_listening -u 3333
await is_listening -t 3333
for scene in hands table; do
  start=(tracktestsrc truth=true num-buffers=3 "pattern=$scene" ! tuioenc objects-3d=true)
  gst-launch-1.0 -q "${start[@]}" ! udpsink host=127.0.0.1 port=3333
  gst-launch-1.0 -q "${start[@]}" transport=tcp ! tcpclientsink host=127.0.0.1 port=3333
done
for transport in udp tcp; do
  await grep -q '3Dobj si "fseq" 8' $transport
  cut -d' ' -f2- $transport >$transport.messages
done
cmp udp.messages tcp.messages
[[ $(grep -c '^/tuio/2Dcur sifffff "set"' udp.messages) == 6 ]]
grep -q '^/tuio/2Dobj siiffffffff "set"' udp.messages
grep -q '^/tuio/3Dobj siiffffffffffffff "set"' udp.messages

echo "Qt turns the hands into touches, at their places, and releases them at the end"
QT_QPA_PLATFORM=offscreen QT_QUICK_BACKEND=software QT_TUIOTOUCH_DELIVER_WITHOUT_FOCUS=1 \
  QT_QPA_GENERIC_PLUGINS=TuioTouch:udp=3334 XDG_RUNTIME_DIR=$scratch \
  /usr/lib/qt5/bin/qmlscene "$root/tests/apps/touches.qml" 2>touches &
await grep -q ready touches
await is_listening -u 3334
gst-launch-1.0 -q "${hands[@]}" ! tuioenc ! udpsink host=127.0.0.1 port=3334
both_released() { [[ $(grep -c released touches) == 2 ]]; }
await both_released
gst-launch-1.0 -q "${hands[@]}" ! trackjson ! filesink location=truth.jsonl
sed -n 's/.*pressed //p' touches | jq -se --slurpfile truth truth.jsonl \
  '[sort, ($truth[0].hands | map([.x, .y]) | sort) | flatten] | transpose
   | length == 4 and all(.[0] - .[1] | fabs < 1.5)'

// Logs the touches that Qt delivers, in a window of the video's size.
import QtQuick 2.15
import QtQuick.Window 2.15

Window {
    width: 640
    height: 480
    visible: true
    onFrameSwapped: console.log("ready")

    MultiPointTouchArea {
        anchors.fill: parent
        onPressed: touchPoints.forEach(point => console.log("pressed", JSON.stringify([point.x, point.y])))
        onReleased: touchPoints.forEach(point => console.log("released"))
    }
}

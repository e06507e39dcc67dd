"""Constructors and methods under the names that they have in C."""

from . import (_camera, _classifier, _color, _context, _device, _geometry, _image, _lenses,
               _recording, _tracking)

auto_range_create = _color.AutoRange
auto_range_reset = _color.AutoRange.reset
auto_range_update = _color.AutoRange.update
blob_tracker_create = _tracking.BlobTracker
blob_tracker_reset = _tracking.BlobTracker.reset
blob_tracker_update = _tracking.BlobTracker.update
camera_acquire = _camera.Camera.read
camera_adjust = _camera.Camera.adjust
camera_open = _camera.Camera
context_create = _context.Context
context_supports = _context.Context.supports
device_image_create = _device.DeviceImage
event_recorder_adjust = _recording.EventRecorder.adjust
event_recorder_create = _recording.EventRecorder
event_recorder_finish = _recording.EventRecorder.finish
event_recorder_update = _recording.EventRecorder.update
image_allocate = _image.Image.allocate
image_luma = _image.Image.luma
image_view = _image.Image.view
image_wrap = _image.Image
line_counter_create = _tracking.LineCounter
line_counter_reset = _tracking.LineCounter.reset
line_counter_update = _tracking.LineCounter.update
map_at = _geometry.Map.at
map_create = _geometry.Map
model_create = _classifier.Model
model_encode = _classifier.Model.encode
model_save = _classifier.Model.save
motion_detector_create = _tracking.MotionDetector
motion_detector_reset = _tracking.MotionDetector.reset
motion_detector_update = _tracking.MotionDetector.update
pyramid_build = _tracking.Pyramid.build
pyramid_create = _tracking.Pyramid
pyramid_level = _tracking.Pyramid.level
set_tuning = _context.Context.set_tuning
tracker_create = _tracking.Tracker
tracker_drop = _tracking.Tracker.drop
tracker_guess = _tracking.Tracker.guess
tracker_reset = _tracking.Tracker.reset
tracker_update = _tracking.Tracker.update
video_commit = _recording.Video.close
video_open = _recording.Video
video_salvage = _recording.Video.salvage
video_write = _recording.Video.write
video_write_at = _recording.Video.write
view_picker_create = _lenses.ViewPicker
view_picker_update = _lenses.ViewPicker.update
wait = _context.Context.wait

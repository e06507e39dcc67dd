cam0: &first
  camera_model: pinhole
  intrinsics: [190.5, 190.4, 255.1, 256.9]
  distortion_model: equidistant
  distortion_coeffs: [0.003, 0.0007, -0.002, 0.0002]
  resolution: [512, 512]
cam1: *first

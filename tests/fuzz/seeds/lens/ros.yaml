image_width: 1280
image_height: 720
camera_name: "left"
camera_matrix:
  rows: 3
  cols: 3
  data: [910.25, 0.0, 641.1, 0.0, 908.3333333333334, 355.0, 0.0, 0.0, 1.0]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.31, 0.12, 1.0e-05, -0.0004, -0.02]
rectification_matrix:
  rows: 3
  cols: 3
  data: [0.96, 0.0, 0.28, 0.0, 1.0, 0.0, -0.28, 0.0, 0.96]
projection_matrix:
  rows: 3
  cols: 4
  data: [800.0, 0.0, 650.0, -96.0, 0.0, 801.0, 350.0, 0.0, 0.0, 0.0, 1.0, 0.0]

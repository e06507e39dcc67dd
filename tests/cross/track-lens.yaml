image_width: 320
image_height: 240
camera_matrix: {rows: 3, cols: 3, data: [250, 0, 161, 0, 252, 118, 0, 0, 1]}
distortion_model: equidistant
distortion_coefficients: {rows: 1, cols: 4, data: [0.3, 0.1, 0, 0]}

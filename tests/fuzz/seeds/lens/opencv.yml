%YAML:1.0
---
image_size: [ 64, 48 ]
M1: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 50., 0., 32., 0., 50., 24., 0., 0., 1. ]
D1: [[0.6, 0.05, 0, 0, 0.002, 0.8, 0.06, 1e-3]]

diorama: 1
color: "#cc5533"
roughness: 0.25

color: "#ffc94d"
metallic: 0.7
roughness: 0.35
emissive: "#c98f14"

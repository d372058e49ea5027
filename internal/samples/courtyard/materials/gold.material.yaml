color: "#ffc94d"
metallic: 1
roughness: 0.3
emissive: "#5c3c00"

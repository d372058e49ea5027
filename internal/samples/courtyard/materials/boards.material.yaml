color: "#b98a58"
roughness: 0.45

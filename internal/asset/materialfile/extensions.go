package materialfile

// Extensions are the fields for Khronos's material extensions, and for water.
type Extensions struct {
	IOR, Specular                 float64
	SpecularColor                 Color
	SpecularMap, SpecularColorMap Ref

	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale     float64
	ClearcoatMap, ClearcoatRoughnessMap, ClearcoatNormalMap Ref

	SheenColor                       Color
	SheenRoughness                   float64
	SheenColorMap, SheenRoughnessMap Ref

	Transmission, Thickness, AttenuationDistance float64
	AttenuationColor                             Color
	TransmissionMap, ThicknessMap                Ref

	Iridescence, IridescenceIOR                      float64
	IridescenceMinThickness, IridescenceMaxThickness float64
	IridescenceMap, IridescenceThicknessMap          Ref

	Anisotropy, AnisotropyRotation float64
	AnisotropyMap                  Ref

	Water                            bool
	WaterColor                       Color
	WaterClarity, Foam               float64
	Ripples, RippleSize, RippleSpeed float64
}

var defaultExtensions = Extensions{
	IOR: 1.5, Specular: 1, SpecularColor: Color{255, 255, 255, 255}, ClearcoatNormalScale: 1,
	SheenColor: Color{0, 0, 0, 255}, AttenuationColor: Color{255, 255, 255, 255},
	IridescenceIOR: 1.3, IridescenceMinThickness: 100, IridescenceMaxThickness: 400,
	WaterColor: Color{0x14, 0x50, 0x5e, 255}, WaterClarity: 2, Foam: 0.1, Ripples: 0.5, RippleSize: 2, RippleSpeed: 1,
}

func (x *Extensions) fields() []Field {
	const large = 1e6
	return []Field{
		{Section: "Reflection", Key: "ior", Value: &x.IOR, Max: large, Doc: "The index of refraction: 1.33 for water, 1.5 for glass and plastic, 2.42 for diamond."},
		{Key: "specular", Value: &x.Specular, Max: 1, Doc: "Scales the reflections of what is not metal."},
		{Key: "specular_map", Value: &x.SpecularMap, Doc: "Its alpha multiplies specular."},
		{Key: "specular_color", Value: &x.SpecularColor, Doc: "Tints those reflections where the surface faces the eye."},
		{Key: "specular_color_map", Value: &x.SpecularColorMap, Doc: "An image multiplied with the specular colour."},
		{Key: "anisotropy", Value: &x.Anisotropy, Max: 1, Doc: "Stretches reflections along U, as on brushed metal."},
		{Key: "anisotropy_rotation", Value: &x.AnisotropyRotation, Needs: "anisotropy", Min: -large, Max: large, Unit: "deg", Doc: "Turns the direction of the stretch counter-clockwise."},
		{Key: "anisotropy_map", Value: &x.AnisotropyMap, Needs: "anisotropy", Doc: "The direction in red and green, and the strength in blue."},

		{Section: "Coats", Key: "clearcoat", Value: &x.Clearcoat, Max: 1, Doc: "A layer of clear varnish, as on car paint."},
		{Key: "clearcoat_map", Value: &x.ClearcoatMap, Needs: "clearcoat", Doc: "Its red multiplies clearcoat."},
		{Key: "clearcoat_roughness", Value: &x.ClearcoatRoughness, Needs: "clearcoat", Max: 1, Doc: "The roughness of the varnish."},
		{Key: "clearcoat_roughness_map", Value: &x.ClearcoatRoughnessMap, Needs: "clearcoat", Doc: "Its green multiplies that roughness."},
		{Key: "clearcoat_normal_map", Value: &x.ClearcoatNormalMap, Needs: "clearcoat", Doc: "The varnish's own normals. Without it the varnish is smooth."},
		{Key: "clearcoat_normal_scale", Value: &x.ClearcoatNormalScale, Needs: "clearcoat_normal_map", Min: -large, Max: large, Doc: "The strength of those normals."},
		{Key: "sheen_color", Value: &x.SheenColor, Doc: "The glow of fibres at the edges of cloth, such as velvet. Black is none."},
		{Key: "sheen_color_map", Value: &x.SheenColorMap, Needs: "sheen_color", Doc: "An image multiplied with the sheen colour."},
		{Key: "sheen_roughness", Value: &x.SheenRoughness, Needs: "sheen_color", Max: 1, Doc: "How far the sheen spreads from the edges."},
		{Key: "sheen_roughness_map", Value: &x.SheenRoughnessMap, Needs: "sheen_color", Doc: "Its alpha multiplies that roughness."},
		{Key: "iridescence", Value: &x.Iridescence, Max: 1, Doc: "A thin film whose colour changes with the angle, as on a soap bubble."},
		{Key: "iridescence_map", Value: &x.IridescenceMap, Needs: "iridescence", Doc: "Its red multiplies iridescence."},
		{Key: "iridescence_ior", Value: &x.IridescenceIOR, Needs: "iridescence", Min: 1, Max: large, Doc: "The film's index of refraction."},
		{Key: "iridescence_max_thickness", Value: &x.IridescenceMaxThickness, Needs: "iridescence", Max: large, Unit: "nm", Doc: "The film's thickness, which decides its colours."},
		{Key: "iridescence_thickness_map", Value: &x.IridescenceThicknessMap, Needs: "iridescence", Doc: "Its green goes from the least thickness to the greatest."},
		{Key: "iridescence_min_thickness", Value: &x.IridescenceMinThickness, Needs: "iridescence_thickness_map", Max: large, Unit: "nm", Doc: "The film's thickness where that map is black."},

		{Section: "Glass", Key: "transmission", Value: &x.Transmission, Max: 1, Doc: "Lets light through, tinted by the colour and blurred by the roughness."},
		{Key: "transmission_map", Value: &x.TransmissionMap, Needs: "transmission", Doc: "Its red multiplies transmission."},
		{Key: "thickness", Value: &x.Thickness, Needs: "transmission", Max: large, Unit: "m", Doc: "How thick the mesh is before it is scaled. 0 is a thin wall, which bends no light."},
		{Key: "thickness_map", Value: &x.ThicknessMap, Needs: "thickness", Doc: "Its green multiplies the thickness."},
		{Key: "attenuation_color", Value: &x.AttenuationColor, Needs: "thickness", Doc: "The colour that white light turns inside, over the attenuation distance."},
		{Key: "attenuation_distance", Value: &x.AttenuationDistance, Needs: "thickness", Max: large, Unit: "m", Doc: "How far light goes inside to turn that colour. 0 absorbs nothing."},

		{Section: "Water", Key: "water", Value: &x.Water, Doc: "Makes the surface water, which ripples, reflects, and tints what lies under it by its depth."},
		{Key: "water_color", Value: &x.WaterColor, Needs: "water", Doc: "The colour of deep water."},
		{Key: "water_clarity", Value: &x.WaterClarity, Needs: "water", Min: 0.01, Max: 1000, Unit: "m", Doc: "How far one sees into the water."},
		{Key: "ripples", Value: &x.Ripples, Needs: "water", Max: 2, Doc: "How steep the waves are. 0 is a mirror."},
		{Key: "ripple_size", Value: &x.RippleSize, Needs: "water", Min: 0.01, Max: 1000, Unit: "m", Doc: "The length of the longest waves."},
		{Key: "ripple_speed", Value: &x.RippleSpeed, Needs: "water", Max: 100, Doc: "How fast the waves move. 0 keeps them still."},
		{Key: "foam", Value: &x.Foam, Needs: "water", Max: 100, Unit: "m", Doc: "The depth up to which the water foams along a shore. 0 is none."},
	}
}

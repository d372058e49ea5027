package engine

// Environment is the scene's sky and the light that comes from it.
type Environment struct {
	Exposure float64 `unit:"stops" min:"-16" max:"16" doc:"Brightens or darkens the whole picture."`
}

func registerEnvironment(r *Registry) error {
	return RegisterSetting(r, "environment", Environment{}, "The sky and the light that comes from it.")
}

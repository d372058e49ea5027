package app

type renderArea struct{}

type renderCommands struct{}

func (s *session) addRender() {}

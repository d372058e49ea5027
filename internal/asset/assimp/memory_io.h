#include <assimp/scene.h>
#include <stddef.h>

typedef struct {
	const char *name;
	const char *data;
	size_t size;
} memory_file;

// import_from_memory imports the first of the files, which end with a null name. Assimp can open no others.
const struct aiScene *import_from_memory(memory_file *files);

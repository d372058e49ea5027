#include "loader.h"

#include <pthread.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
// The working folder is not searched, as it may be a downloaded project.
#define openLibrary(name) LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
#define findSymbol(library, name) (void *)GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define openLibrary(name) dlopen(name, RTLD_NOW | RTLD_LOCAL)
#define findSymbol dlsym
#endif

#define DEFINE(count, result, name, ...) PFN_##name loaded_##name;
CALLS(DEFINE)

const char *loadVulkan(const char *library) {
  void *loader = openLibrary(library);
  if (!loader) return "";
#define LOAD(count, result, name, ...) \
  if (!(loaded_##name = (PFN_##name)findSymbol(loader, #name))) return #name;
  CALLS(LOAD)
  return NULL;
}

struct MessageLog {
  VkDebugUtilsMessengerEXT messenger;
  pthread_mutex_t lock;
  char *text;
  size_t length;
};

enum { maxLogLength = 1 << 16 };

// The text is kept in C because drivers call this on threads of their own.
static VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                VkDebugUtilsMessageTypeFlagsEXT type,
                                                const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
  MessageLog *log = user;
  size_t length = strlen(data->pMessage);
  pthread_mutex_lock(&log->lock);
  char *text = log->length < maxLogLength ? realloc(log->text, log->length + length + 2) : NULL;
  if (text) {
    memcpy(text + log->length, data->pMessage, length);
    log->length += length;
    text[log->length++] = '\n';
    text[log->length] = 0;
    log->text = text;
  }
  pthread_mutex_unlock(&log->lock);
  return VK_FALSE;
}

MessageLog *openMessageLog(VkInstance instance) {
  PFN_vkCreateDebugUtilsMessengerEXT create =
      (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
  MessageLog *log = calloc(1, sizeof *log);
  VkDebugUtilsMessengerCreateInfoEXT info = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = onMessage,
      .pUserData = log,
  };
  if (log && create && pthread_mutex_init(&log->lock, NULL) == 0 &&
      create(instance, &info, NULL, &log->messenger) == VK_SUCCESS)
    return log;
  free(log);
  return NULL;
}

void closeMessageLog(VkInstance instance, MessageLog *log) {
  PFN_vkDestroyDebugUtilsMessengerEXT destroy =
      (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT");
  destroy(instance, log->messenger, NULL);
  pthread_mutex_destroy(&log->lock);
  free(log->text);
  free(log);
}

char *takeMessages(MessageLog *log) {
  pthread_mutex_lock(&log->lock);
  char *text = log->text;
  log->text = NULL;
  log->length = 0;
  pthread_mutex_unlock(&log->lock);
  return text;
}

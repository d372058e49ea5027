// The Vulkan calls that the renderer uses, resolved from the loader at run time
// so that the program starts, and can explain itself, without one.
#ifndef DIORAMA_VK_LOADER_H
#define DIORAMA_VK_LOADER_H

#define VK_NO_PROTOTYPES
#define VK_ENABLE_BETA_EXTENSIONS  // for the portability subset
#include <stdlib.h>
#include <vulkan/vulkan.h>

// Each row is a parameter count, a result type, a name and the parameter types.
#define CALLS(X) \
  X(3, VkResult, vkCreateInstance, const VkInstanceCreateInfo*, const VkAllocationCallbacks*, VkInstance*) \
  X(2, void, vkDestroyInstance, VkInstance, const VkAllocationCallbacks*) \
  X(2, VkResult, vkEnumerateInstanceLayerProperties, uint32_t*, VkLayerProperties*) \
  X(3, VkResult, vkEnumerateInstanceExtensionProperties, const char*, uint32_t*, VkExtensionProperties*) \
  X(4, VkResult, vkEnumerateDeviceExtensionProperties, VkPhysicalDevice, const char*, uint32_t*, VkExtensionProperties*) \
  X(2, void, vkGetPhysicalDeviceFeatures2, VkPhysicalDevice, VkPhysicalDeviceFeatures2*) \
  X(3, VkResult, vkEnumeratePhysicalDevices, VkInstance, uint32_t*, VkPhysicalDevice*) \
  X(2, PFN_vkVoidFunction, vkGetInstanceProcAddr, VkInstance, const char*) \
  X(2, void, vkGetPhysicalDeviceProperties2, VkPhysicalDevice, VkPhysicalDeviceProperties2*) \
  X(2, void, vkGetPhysicalDeviceFeatures, VkPhysicalDevice, VkPhysicalDeviceFeatures*) \
  X(3, void, vkGetPhysicalDeviceFormatProperties, VkPhysicalDevice, VkFormat, VkFormatProperties*) \
  X(2, void, vkGetPhysicalDeviceMemoryProperties, VkPhysicalDevice, VkPhysicalDeviceMemoryProperties*) \
  X(3, void, vkGetPhysicalDeviceQueueFamilyProperties, VkPhysicalDevice, uint32_t*, VkQueueFamilyProperties*) \
  X(4, VkResult, vkCreateDevice, VkPhysicalDevice, const VkDeviceCreateInfo*, const VkAllocationCallbacks*, VkDevice*) \
  X(2, void, vkDestroyDevice, VkDevice, const VkAllocationCallbacks*) \
  X(4, void, vkGetDeviceQueue, VkDevice, uint32_t, uint32_t, VkQueue*) \
  X(1, VkResult, vkDeviceWaitIdle, VkDevice) \
  X(4, VkResult, vkQueueSubmit, VkQueue, uint32_t, const VkSubmitInfo*, VkFence) \
  X(4, VkResult, vkAllocateMemory, VkDevice, const VkMemoryAllocateInfo*, const VkAllocationCallbacks*, VkDeviceMemory*) \
  X(3, void, vkFreeMemory, VkDevice, VkDeviceMemory, const VkAllocationCallbacks*) \
  X(6, VkResult, vkMapMemory, VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags, void**) \
  X(4, VkResult, vkCreateBuffer, VkDevice, const VkBufferCreateInfo*, const VkAllocationCallbacks*, VkBuffer*) \
  X(3, void, vkDestroyBuffer, VkDevice, VkBuffer, const VkAllocationCallbacks*) \
  X(3, void, vkGetBufferMemoryRequirements, VkDevice, VkBuffer, VkMemoryRequirements*) \
  X(4, VkResult, vkBindBufferMemory, VkDevice, VkBuffer, VkDeviceMemory, VkDeviceSize) \
  X(4, VkResult, vkCreateBufferView, VkDevice, const VkBufferViewCreateInfo*, const VkAllocationCallbacks*, VkBufferView*) \
  X(3, void, vkDestroyBufferView, VkDevice, VkBufferView, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateImage, VkDevice, const VkImageCreateInfo*, const VkAllocationCallbacks*, VkImage*) \
  X(3, void, vkDestroyImage, VkDevice, VkImage, const VkAllocationCallbacks*) \
  X(3, void, vkGetImageMemoryRequirements, VkDevice, VkImage, VkMemoryRequirements*) \
  X(4, VkResult, vkBindImageMemory, VkDevice, VkImage, VkDeviceMemory, VkDeviceSize) \
  X(4, VkResult, vkCreateImageView, VkDevice, const VkImageViewCreateInfo*, const VkAllocationCallbacks*, VkImageView*) \
  X(3, void, vkDestroyImageView, VkDevice, VkImageView, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateSampler, VkDevice, const VkSamplerCreateInfo*, const VkAllocationCallbacks*, VkSampler*) \
  X(3, void, vkDestroySampler, VkDevice, VkSampler, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateFence, VkDevice, const VkFenceCreateInfo*, const VkAllocationCallbacks*, VkFence*) \
  X(3, void, vkDestroyFence, VkDevice, VkFence, const VkAllocationCallbacks*) \
  X(3, VkResult, vkResetFences, VkDevice, uint32_t, const VkFence*) \
  X(5, VkResult, vkWaitForFences, VkDevice, uint32_t, const VkFence*, VkBool32, uint64_t) \
  X(2, VkResult, vkGetFenceStatus, VkDevice, VkFence) \
  X(4, VkResult, vkCreateSemaphore, VkDevice, const VkSemaphoreCreateInfo*, const VkAllocationCallbacks*, VkSemaphore*) \
  X(3, void, vkDestroySemaphore, VkDevice, VkSemaphore, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateQueryPool, VkDevice, const VkQueryPoolCreateInfo*, const VkAllocationCallbacks*, VkQueryPool*) \
  X(3, void, vkDestroyQueryPool, VkDevice, VkQueryPool, const VkAllocationCallbacks*) \
  X(8, VkResult, vkGetQueryPoolResults, VkDevice, VkQueryPool, uint32_t, uint32_t, size_t, void*, VkDeviceSize, VkQueryResultFlags) \
  X(4, VkResult, vkCreateShaderModule, VkDevice, const VkShaderModuleCreateInfo*, const VkAllocationCallbacks*, VkShaderModule*) \
  X(3, void, vkDestroyShaderModule, VkDevice, VkShaderModule, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreatePipelineCache, VkDevice, const VkPipelineCacheCreateInfo*, const VkAllocationCallbacks*, VkPipelineCache*) \
  X(3, void, vkDestroyPipelineCache, VkDevice, VkPipelineCache, const VkAllocationCallbacks*) \
  X(4, VkResult, vkGetPipelineCacheData, VkDevice, VkPipelineCache, size_t*, void*) \
  X(6, VkResult, vkCreateGraphicsPipelines, VkDevice, VkPipelineCache, uint32_t, const VkGraphicsPipelineCreateInfo*, const VkAllocationCallbacks*, VkPipeline*) \
  X(6, VkResult, vkCreateComputePipelines, VkDevice, VkPipelineCache, uint32_t, const VkComputePipelineCreateInfo*, const VkAllocationCallbacks*, VkPipeline*) \
  X(3, void, vkDestroyPipeline, VkDevice, VkPipeline, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreatePipelineLayout, VkDevice, const VkPipelineLayoutCreateInfo*, const VkAllocationCallbacks*, VkPipelineLayout*) \
  X(3, void, vkDestroyPipelineLayout, VkDevice, VkPipelineLayout, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateDescriptorSetLayout, VkDevice, const VkDescriptorSetLayoutCreateInfo*, const VkAllocationCallbacks*, VkDescriptorSetLayout*) \
  X(3, void, vkDestroyDescriptorSetLayout, VkDevice, VkDescriptorSetLayout, const VkAllocationCallbacks*) \
  X(4, VkResult, vkCreateDescriptorPool, VkDevice, const VkDescriptorPoolCreateInfo*, const VkAllocationCallbacks*, VkDescriptorPool*) \
  X(3, void, vkDestroyDescriptorPool, VkDevice, VkDescriptorPool, const VkAllocationCallbacks*) \
  X(3, VkResult, vkResetDescriptorPool, VkDevice, VkDescriptorPool, VkDescriptorPoolResetFlags) \
  X(3, VkResult, vkAllocateDescriptorSets, VkDevice, const VkDescriptorSetAllocateInfo*, VkDescriptorSet*) \
  X(5, void, vkUpdateDescriptorSets, VkDevice, uint32_t, const VkWriteDescriptorSet*, uint32_t, const VkCopyDescriptorSet*) \
  X(4, VkResult, vkCreateCommandPool, VkDevice, const VkCommandPoolCreateInfo*, const VkAllocationCallbacks*, VkCommandPool*) \
  X(3, void, vkDestroyCommandPool, VkDevice, VkCommandPool, const VkAllocationCallbacks*) \
  X(3, VkResult, vkResetCommandPool, VkDevice, VkCommandPool, VkCommandPoolResetFlags) \
  X(3, VkResult, vkAllocateCommandBuffers, VkDevice, const VkCommandBufferAllocateInfo*, VkCommandBuffer*) \
  X(2, VkResult, vkBeginCommandBuffer, VkCommandBuffer, const VkCommandBufferBeginInfo*) \
  X(1, VkResult, vkEndCommandBuffer, VkCommandBuffer) \
  X(10, void, vkCmdPipelineBarrier, VkCommandBuffer, VkPipelineStageFlags, VkPipelineStageFlags, VkDependencyFlags, uint32_t, const VkMemoryBarrier*, uint32_t, const VkBufferMemoryBarrier*, uint32_t, const VkImageMemoryBarrier*) \
  X(5, void, vkCmdCopyBuffer, VkCommandBuffer, VkBuffer, VkBuffer, uint32_t, const VkBufferCopy*) \
  X(6, void, vkCmdCopyBufferToImage, VkCommandBuffer, VkBuffer, VkImage, VkImageLayout, uint32_t, const VkBufferImageCopy*) \
  X(6, void, vkCmdCopyImageToBuffer, VkCommandBuffer, VkImage, VkImageLayout, VkBuffer, uint32_t, const VkBufferImageCopy*) \
  X(7, void, vkCmdCopyImage, VkCommandBuffer, VkImage, VkImageLayout, VkImage, VkImageLayout, uint32_t, const VkImageCopy*) \
  X(8, void, vkCmdBlitImage, VkCommandBuffer, VkImage, VkImageLayout, VkImage, VkImageLayout, uint32_t, const VkImageBlit*, VkFilter) \
  X(2, void, vkCmdBeginRendering, VkCommandBuffer, const VkRenderingInfo*) \
  X(1, void, vkCmdEndRendering, VkCommandBuffer) \
  X(5, void, vkCmdClearAttachments, VkCommandBuffer, uint32_t, const VkClearAttachment*, uint32_t, const VkClearRect*) \
  X(3, void, vkCmdBindPipeline, VkCommandBuffer, VkPipelineBindPoint, VkPipeline) \
  X(8, void, vkCmdBindDescriptorSets, VkCommandBuffer, VkPipelineBindPoint, VkPipelineLayout, uint32_t, uint32_t, const VkDescriptorSet*, uint32_t, const uint32_t*) \
  X(5, void, vkCmdBindVertexBuffers, VkCommandBuffer, uint32_t, uint32_t, const VkBuffer*, const VkDeviceSize*) \
  X(4, void, vkCmdBindIndexBuffer, VkCommandBuffer, VkBuffer, VkDeviceSize, VkIndexType) \
  X(6, void, vkCmdPushConstants, VkCommandBuffer, VkPipelineLayout, VkShaderStageFlags, uint32_t, uint32_t, const void*) \
  X(4, void, vkCmdSetViewport, VkCommandBuffer, uint32_t, uint32_t, const VkViewport*) \
  X(4, void, vkCmdSetScissor, VkCommandBuffer, uint32_t, uint32_t, const VkRect2D*) \
  X(2, void, vkCmdSetFrontFace, VkCommandBuffer, VkFrontFace) \
  X(2, void, vkCmdSetCullMode, VkCommandBuffer, VkCullModeFlags) \
  X(5, void, vkCmdDraw, VkCommandBuffer, uint32_t, uint32_t, uint32_t, uint32_t) \
  X(6, void, vkCmdDrawIndexed, VkCommandBuffer, uint32_t, uint32_t, uint32_t, int32_t, uint32_t) \
  X(5, void, vkCmdDrawIndexedIndirect, VkCommandBuffer, VkBuffer, VkDeviceSize, uint32_t, uint32_t) \
  X(4, void, vkCmdDispatch, VkCommandBuffer, uint32_t, uint32_t, uint32_t) \
  X(4, void, vkCmdResetQueryPool, VkCommandBuffer, VkQueryPool, uint32_t, uint32_t) \
  X(4, void, vkCmdWriteTimestamp, VkCommandBuffer, VkPipelineStageFlagBits, VkQueryPool, uint32_t) \
  X(3, void, vkDestroySurfaceKHR, VkInstance, VkSurfaceKHR, const VkAllocationCallbacks*) \
  X(4, VkResult, vkGetPhysicalDeviceSurfaceSupportKHR, VkPhysicalDevice, uint32_t, VkSurfaceKHR, VkBool32*) \
  X(3, VkResult, vkGetPhysicalDeviceSurfaceCapabilitiesKHR, VkPhysicalDevice, VkSurfaceKHR, VkSurfaceCapabilitiesKHR*) \
  X(4, VkResult, vkGetPhysicalDeviceSurfaceFormatsKHR, VkPhysicalDevice, VkSurfaceKHR, uint32_t*, VkSurfaceFormatKHR*) \
  X(4, VkResult, vkCreateSwapchainKHR, VkDevice, const VkSwapchainCreateInfoKHR*, const VkAllocationCallbacks*, VkSwapchainKHR*) \
  X(3, void, vkDestroySwapchainKHR, VkDevice, VkSwapchainKHR, const VkAllocationCallbacks*) \
  X(4, VkResult, vkGetSwapchainImagesKHR, VkDevice, VkSwapchainKHR, uint32_t*, VkImage*) \
  X(6, VkResult, vkAcquireNextImageKHR, VkDevice, VkSwapchainKHR, uint64_t, VkSemaphore, VkFence, uint32_t*) \
  X(2, VkResult, vkQueuePresentKHR, VkQueue, const VkPresentInfoKHR*)

#define PARAMS1(A) A a
#define PARAMS2(A, B) A a, B b
#define PARAMS3(A, B, C) A a, B b, C c
#define PARAMS4(A, B, C, D) A a, B b, C c, D d
#define PARAMS5(A, B, C, D, E) A a, B b, C c, D d, E e
#define PARAMS6(A, B, C, D, E, F) A a, B b, C c, D d, E e, F f
#define PARAMS7(A, B, C, D, E, F, G) A a, B b, C c, D d, E e, F f, G g
#define PARAMS8(A, B, C, D, E, F, G, H) A a, B b, C c, D d, E e, F f, G g, H h
#define PARAMS9(A, B, C, D, E, F, G, H, I) A a, B b, C c, D d, E e, F f, G g, H h, I i
#define PARAMS10(A, B, C, D, E, F, G, H, I, J) A a, B b, C c, D d, E e, F f, G g, H h, I i, J j
#define ARGS1 a
#define ARGS2 a, b
#define ARGS3 a, b, c
#define ARGS4 a, b, c, d
#define ARGS5 a, b, c, d, e
#define ARGS6 a, b, c, d, e, f
#define ARGS7 a, b, c, d, e, f, g
#define ARGS8 a, b, c, d, e, f, g, h
#define ARGS9 a, b, c, d, e, f, g, h, i
#define ARGS10 a, b, c, d, e, f, g, h, i, j

// cgo cannot call through a pointer, so each call gets a function of its name.
#define WRAP(count, result, name, ...) \
  extern PFN_##name loaded_##name;     \
  static inline result name(PARAMS##count(__VA_ARGS__)) { return loaded_##name(ARGS##count); }
CALLS(WRAP)

// loadVulkan returns NULL on success, "" when there is no loader, or else the
// name of a call that the loader lacks.
const char *loadVulkan(const char *library);

// A MessageLog collects what the validation layer says, one message a line.
typedef struct MessageLog MessageLog;
MessageLog *openMessageLog(VkInstance instance);
void closeMessageLog(VkInstance instance, MessageLog *log);
// takeMessages returns the text so far for the caller to free, or NULL.
char *takeMessages(MessageLog *log);

#endif

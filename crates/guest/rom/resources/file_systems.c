/* FileSystem.resource: a list to which hard disks' drivers add the file systems that they bring. */
#include "resources.h"

static APTR start(void)
{
    struct FileSysResource *resource = AllocMem(sizeof *resource, MEMF_PUBLIC | MEMF_CLEAR);
    resource->fsr_Node = (struct Node){.ln_Type = NT_RESOURCE, .ln_Name = FSRNAME};
    resource->fsr_Creator = "Lorraine";
    new_list(&resource->fsr_FileSysEntries);
    AddResource(resource);
    return resource;
}
RESIDENT(file_systems, FSRNAME, NT_RESOURCE, 1, RTF_COLDSTART, 80, start)

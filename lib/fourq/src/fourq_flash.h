/* Arduino finds a library by the headers in this folder. */
#include "../include/fourq_flash.h"

/* Marks a function that JavaScript calls, which the WebAssembly build then keeps and exports. */
#pragma once

#define EXPORTED __attribute__((used))

/**
 * Operating-system processes on one machine. A {@link dev.contend.ipc.Jvm} is a body that runs in a JVM of its own.
 * Processes of one user talk through an {@link dev.contend.ipc.IpcChannel}, and share an {@link
 * dev.contend.ipc.IpcSemaphore} or an {@link dev.contend.ipc.IpcStore} by name. It needs a POSIX system.
 */
@NullMarked
package dev.contend.ipc;

import org.jspecify.annotations.NullMarked;

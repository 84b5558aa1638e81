"""What one container may use."""

from dataclasses import dataclass, replace

MB = 2**20
SHM_MB = 16


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 512
    """The files in the bot's folder and in /tmp count too, because they are held in memory."""
    processes: int = 128
    """Threads count too."""
    tmp_mb: int = 64
    folder_mb: int = 256
    """The bot's own files, with what its build has made."""
    output_mb: int = 8
    start_seconds: int = 30
    build_seconds: int = 300
    build_memory_mb: int = 2048

    def for_build(self) -> "Limits":
        return replace(
            self, memory_mb=self.build_memory_mb, tmp_mb=max(self.tmp_mb, self.folder_mb)
        )

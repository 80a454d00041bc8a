"""The scenes that are open. Only the top one gets input."""

from collections.abc import Iterator

from pacnet_client.ui.scene import Scene


class SceneStack:
    def __init__(self) -> None:
        self._scenes: list[Scene] = []
        # Rises whenever a scene comes or goes.
        self.changes = 0

    def __len__(self) -> int:
        return len(self._scenes)

    def __iter__(self) -> Iterator[Scene]:
        """From the bottom up. Scenes may come and go meanwhile."""
        return (scene for scene in list(self._scenes) if scene in self._scenes)

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    def push(self, scene: Scene) -> None:
        if self._scenes:
            self.top.cover()
        self._scenes.append(scene)
        self.changes += 1

    def insert_above(self, below: Scene, scene: Scene) -> None:
        """Any dialog that is open stays on top."""
        self._scenes.insert(self._scenes.index(below) + 1, scene)
        self.changes += 1

    def remove(self, scene: Scene) -> None:
        """Close `scene`, and whatever was opened over it."""
        while scene in self._scenes:
            self._scenes.pop().close()
        self.changes += 1

    def visible(self) -> list[Scene]:
        """The top scene, and under an overlay the full scene that it belongs to."""
        full = [scene for scene in self._scenes if not scene.overlay][-1:]
        return full + [scene for scene in self._scenes[-1:] if scene.overlay]

    def quit_warning(self) -> str:
        return "".join(scene.quit_warning() for scene in self._scenes)

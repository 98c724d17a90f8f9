const FRAMES_A_SECOND = 30;

export const canRecord =
  typeof MediaRecorder !== 'undefined' && 'captureStream' in HTMLCanvasElement.prototype;

export class ClipRecorder {
  private recorder: MediaRecorder | null = null;

  start(canvas: HTMLCanvasElement): void {
    // Chat programs and phones' galleries take MP4 more readily than the usual WebM.
    const mimeType = ['video/mp4;codecs=avc1'].find((type) => MediaRecorder.isTypeSupported(type));
    this.recorder = new MediaRecorder(canvas.captureStream(FRAMES_A_SECOND), { mimeType });
    this.recorder.start();
  }

  finish(onDone: (clip: Blob, extension: string) => void): void {
    const recorder = this.recorder;
    if (!recorder) return;
    this.recorder = null;
    recorder.ondataavailable = ({ data }) => {
      for (const track of recorder.stream.getTracks()) track.stop();
      onDone(data, data.type.includes('mp4') ? '.mp4' : '.webm');
    };
    recorder.stop();
  }
}

// A WebSocket to the site, which heals itself.

const RETRY_MS = 1_000;
/** The site speaks several times in this. */
const DEAD_MS = 12_000;

export class Socket {
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly route: string,
    /** It is given each message, and nothing when the connection is lost. */
    private readonly hear: (message?: string | ArrayBuffer) => void,
    private readonly onOpen?: () => void,
  ) {
    this.connect();
  }

  private connect(): void {
    const socket = new WebSocket(new URL(this.route, location.href).href.replace('http', 'ws'));
    this.socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.onOpen?.();
    socket.onclose = () => this.reconnect(RETRY_MS);
    socket.onmessage = ({ data }) => {
      this.watch();
      this.hear(data);
    };
    this.watch();
  }

  private watch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), DEAD_MS);
  }

  reconnect(delay = 0): void {
    this.close();
    this.hear();
    this.timer = setTimeout(() => this.connect(), delay);
  }

  /** What is sent while there is no connection is lost. */
  send(message: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  close(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
  }
}

/** A proposed change, which some forges call a merge request. */
export interface PullRequest {
  /** This is 0 if the event gives no number, as for a branch whose pull request is not open yet. */
  number: number;
  description: string;
  labels: string[];
  author: string | undefined;
  /** Whether the forge says that the author belongs to the project. A member may keep that private. */
  fromMember: boolean;
  merged: boolean;
  /** The pull request's newest commit. */
  head: string;
  targetBranch: string;
  /** The repository that holds the pull request's branch, such as `owner/name`. */
  sourceRepository: string | undefined;
}

export interface Comment {
  id: number;
  body: string;
  url: string;
  author: string | undefined;
}

/**
 * What Duel asks of the service that hosts a repository. When the server refuses or fails a request, the error has the
 * HTTP status as its `status`.
 */
export interface Forge {
  /** The account that Duel's comments are posted as. */
  viewer(): Promise<string>;
  /** All comments on a pull request, oldest first. */
  comments(pull: number): Promise<Comment[]>;
  /** Must not retry after a server error, because the comment may have been posted all the same. */
  createComment(pull: number, body: string): Promise<Comment>;
  updateComment(pull: number, id: number, body: string): Promise<void>;
  deleteComment(pull: number, id: number): Promise<void>;
  pull(number: number): Promise<PullRequest>;
  /** The open pull requests of a branch, which is named as in the `follow-up` trigger. Only that trigger needs it. */
  openPullsFrom?(source: string): Promise<PullRequest[]>;
  /** The pull requests that contain a commit, or that were merged as it. */
  pullsWith(commit: string): Promise<PullRequest[]>;
  commitMessages(pull: number): Promise<string[]>;
  canPush(account: string): Promise<boolean>;
}
